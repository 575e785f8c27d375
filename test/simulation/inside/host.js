import { addAbortListener } from 'node:events';
import { SECOND } from '../timeline.js';

const NEVER = () => new Promise(() => undefined);

/**
 * One life of one process. Whatever it waits for comes through `after`, so a crash is a process
 * that is never called back, and a freeze is one that is called back late.
 */
export class Host {
  state = 'running';
  #lead = 0;
  #alarms = new Set();
  #overdue = [];

  constructor(run, name) {
    this.run = run;
    this.name = name;
    const skewed = run.faults.strikes('clock skew', name);
    this.moveClock(skewed ? run.random.between(-2 * SECOND, 2 * SECOND) : 0);
  }

  /** The runtime's `Clock`. */
  clock = {
    now: () => this.run.timeline.now + this.#lead,
    newId: () => this.run.random.id(),
    afterPendingIo: () => this.wait(0),
    sleep: (ms, signal) => this.wait(ms, signal),
    at: (time, callback) => {
      const alarm = { time, callback };
      this.#alarms.add(alarm);
      this.#arm(alarm);
      return () => this.#alarms.delete(alarm) && alarm.cancel();
    },
  };

  moveClock(ms) {
    if (this.state === 'dead') return;
    this.#lead += ms;
    this.run.record.clockSet(this.name, this.#lead);
    for (const alarm of this.#alarms) {
      alarm.cancel();
      this.#arm(alarm);
    }
  }

  after(ms, callback) {
    const call = () => {
      if (this.state === 'running') callback();
      else if (this.state === 'frozen') this.#overdue.push(call);
    };
    return this.run.timeline.after(ms, call);
  }

  /** Ends early on the signal. */
  wait(ms, signal) {
    return new Promise((resolve) => {
      const listener = signal && addAbortListener(signal, () => this.after(0, resolve));
      this.after(ms, () => {
        listener?.[Symbol.dispose]();
        resolve();
      });
    });
  }

  /** A point between two operations. It resolves when the process gets past it, if it ever does. */
  async pass(where) {
    if (this.state === 'running') this.run.faults.between(this, where);
    if (this.state !== 'running') await (this.state === 'dead' ? NEVER() : this.wait(0));
  }

  kill() {
    this.state = 'dead';
  }

  freeze() {
    this.state = 'frozen';
  }

  /** What came meanwhile is handled in any order, as sockets and timers would be. */
  thaw() {
    if (this.state !== 'frozen') return;
    this.state = 'running';
    const { timeline, random } = this.run;
    for (const call of this.#overdue.splice(0)) timeline.after(random.between(0, 3), call);
  }

  #arm(alarm) {
    alarm.cancel = this.after(alarm.time - this.clock.now(), () => {
      if (!this.#alarms.has(alarm)) return;
      if (this.clock.now() < alarm.time) return this.#arm(alarm);
      this.#alarms.delete(alarm);
      alarm.callback();
    });
  }
}
