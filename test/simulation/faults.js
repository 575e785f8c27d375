import { DAY, HOUR, MINUTE, SECOND } from './timeline.js';

/** The chance of each, whenever there is an occasion for it. */
const RATES = {
  // Between any two operations of a process.
  crash: 0.004,
  freeze: 0.005,
  'graceful restart': 0.001,
  'crash of every replica': 0.001,
  'clock jump': 0.001,
  'log outage': 0.001,
  'lease held twice': 0.002,
  // At an append or a read.
  'append refused': 0.02,
  'acknowledgement lost': 0.03,
  'append lands late': 0.01,
  'slow read': 0.01,
  // Outside.
  'clock skew': 0.7,
  'snapshot lost': 0.2,
  'message redelivered': 0.15,
  'hostile model': 0.7,
  'model fails': 0.15,
  'model hangs': 0.15,
  'channel down': 0.03,
  'channel slow': 0.1,
  'channel rate limit': 0.03,
  'channel rejects': 0.02,
  'send lost': 0.05,
  'receipt lost': 0.07,
  'source fails': 0.2,
  'worker dies': 0.15,
  'worker stalls': 0.15,
  'hint delivered twice': 0.3,
};

export const FAULTS = Object.keys(RATES);

/** Decides what goes wrong. Each run leaves some faults out, so that the rest are not drowned. */
export class Faults {
  #rates;
  stopped = false;

  constructor(run) {
    this.run = run;
    const rates = FAULTS.map((name) => [name, RATES[name] * run.random.pick([0, 1, 1, 1.4])]);
    this.#rates = Object.fromEntries(rates);
  }

  stop() {
    this.stopped = true;
  }

  strikes(name, where) {
    const { random, record } = this.run;
    if (this.stopped || !random.chance(this.#rates[name])) return false;
    record.count('faults', name, where);
    return true;
  }

  /** What may befall a process between two of its operations. */
  between(host, where) {
    const { random, cluster, broker, leases } = this.run;
    const strikes = (name) => this.strikes(name, `${host.name} ${where}`);

    if (strikes('crash')) cluster.crash(host, random.duration(100, HOUR));
    else if (strikes('freeze')) cluster.freeze(host, random.duration(SECOND, 2 * HOUR));
    else if (strikes('graceful restart')) cluster.restart(host);
    else if (strikes('crash of every replica'))
      cluster.blackOut(random.duration(random.pick([MINUTE, DAY]), 3 * DAY));
    else if (strikes('clock jump')) this.#jump(host);
    else if (strikes('log outage')) broker.goDown(random.duration(200, 8 * SECOND));
    else if (strikes('lease held twice')) leases.grantTwice(host);
  }

  #jump(host) {
    const { random, timeline, record, watchdog } = this.run;
    const jump = random.pick([-1, 1]) * random.duration(SECOND, 6 * HOUR);
    const duration = random.duration(SECOND, 2 * HOUR);
    host.moveClock(jump);
    timeline.after(duration, () => host.moveClock(-jump));
    record.disturbed(duration + Math.abs(jump));
    record.jumps.push({ from: timeline.now, to: timeline.now + duration });
    watchdog.attend();
  }
}
