import { CATALOGUE } from '@onduty/employee';
import { Appender, tickOf } from '@onduty/runtime';
import { Watchdog, WatchList } from '@onduty/watchdog';
import { SECRET } from '../outside/office.js';
import { HOUR, MINUTE, SECOND } from '../timeline.js';
import { Host } from './host.js';
import { boot } from './services.js';

const ROUND_MS = 10 * SECOND;
const SHIFT_MS = 2 * MINUTE;
/** Shorter than the defaults, to suit the simulated workers. */
const THRESHOLDS = {
  graceMs: 30 * SECOND,
  silenceMs: MINUTE,
  reviewMs: 30 * SECOND,
  repeatMs: HOUR,
};

/** The watchdog in a process of its own. It makes its rounds only while there may be trouble. */
export class Watch {
  #until = 0;
  #wake = () => undefined;

  constructor(run) {
    this.run = run;
  }

  attend() {
    this.#until = this.run.timeline.now + SHIFT_MS;
    this.#wake();
  }

  async start() {
    const { broker, logger, model, record, timeline } = this.run;
    const host = new Host(this.run, 'watchdog');
    // Nothing would restart it. Its appends and reads fail like any others.
    host.pass = async () => undefined;
    const { infrastructure, replica } = await boot(this.run, host);
    const watchList = new WatchList(replica);
    const never = new AbortController().signal;

    const watchdog = new Watchdog({
      thresholds: THRESHOLDS,
      logger,
      tick: () => tickOf(host.clock),
      alert: ({ type, incident }) => record.count('alerts', `${type} ${incident.cause}`),
      ask: async ({ state, model: config, prompt }) => ({
        calls: await model.askedBy(host, state)(config, prompt, never),
        secrets: [SECRET],
      }),
      log: {
        employees: () => watchList.at(host.clock.now()),
        employee: (id) => replica.employee(id),
        async append(event) {
          const { writer } = CATALOGUE[event.type];
          const appender = new Appender(
            infrastructure.log,
            writer,
            infrastructure.journal,
            host.clock,
          );
          await replica.folded(event.employee, await appender.append(event));
        },
      },
    });

    for (;;) {
      const mayRest = timeline.now >= this.#until && watchdog.incidents.backlog === 0;
      if (mayRest) await new Promise((resolve) => (this.#wake = resolve));
      const positions = new Map(replica.views.map(({ shard, state }) => [shard, state.sequence]));
      await watchdog.round({ nats: broker.isDown ? { problem: 'no responders' } : { positions } });
      await host.wait(ROUND_MS);
    }
  }
}
