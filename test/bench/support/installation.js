import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { dropBlobs, SNAPSHOTS_BUCKET } from '@onduty/log';
import { Replica } from '@onduty/runtime';
import { until } from '../../support/processes.js';
import { createSite } from '../../support/site.js';
import { writeHistory } from './history.js';
import { logger, query, streamState, withStoredLog } from './servers.js';
import { startCpuMeter } from './usage.js';
import { employeeId, request } from './workload.js';

const LAUNCHER = readFileSync(new URL('../../../apps/cli/bin/onduty', import.meta.url), 'utf8');
/** Node is run as `npm start` runs it. */
const NODE_FLAGS = LAUNCHER.match(/--\S+/g);

const QUIET = { forMs: 1000, cpuMs: 100 };
const TIMEOUT_SECONDS = 1200;

/** One `onduty start`, with its own NATS, Postgres and watchdog, that can be stopped and resumed. */
export class Installation {
  /** The running process. */
  onduty;
  /** Open reminders. */
  reminders = 0;
  /** Events in the history that it was given. */
  history = 0;

  constructor(site) {
    this.site = site;
    this.dataDir = site.env.ONDUTY_DATA_DIR;
  }

  static async create() {
    return new Installation(await createSite([]));
  }

  get url() {
    return this.onduty.url;
  }

  /** Hires the employees and gives them a past. It is left stopped, with no snapshot. */
  async prepare({ employees, reminders = 0, config, shards }) {
    if (shards) this.site.env.ONDUTY_SHARDS = shards;
    Object.assign(this, { employees, reminders });
    for (let n = 0; n < employees; n++) {
      await this.site.writeEmployee(employeeId(n), { outbox: { quietHours: false }, ...config });
    }
    await this.start();
    await this.stop();

    await withStoredLog(this.dataDir, async (log, broker) => {
      await dropBlobs(broker, SNAPSHOTS_BUCKET);
      const snapshots = { load: async () => undefined };
      const replica = await Replica.open({ log, snapshots, logger, onFatal: console.error });
      await replica.close();
      const shards = replica.views.map(({ state }) => state);
      this.history = await writeHistory(log, shards, { reminders, employees });
    });
  }

  nextRequest() {
    return request(this.reminders++, this.employees);
  }

  async start() {
    this.onduty = await this.site.start({ nodeFlags: NODE_FLAGS });
  }

  async stop() {
    this.onduty?.signal('SIGTERM');
    await this.onduty?.exited;
    this.onduty = undefined;
  }

  async command(...args) {
    const child = this.site.run('cli', args);
    if ((await child.exited) !== 0) throw new Error(`${args.join(' ')} failed:\n${child.output}`);
  }

  /** Resolves once the projector has the whole log, and no process has work left. */
  async settle() {
    const isSettled = async () => {
      const used = startCpuMeter(this.onduty);
      await sleep(QUIET.forMs);
      if (used().all > QUIET.cpuMs) return false;
      const [log, projected] = await Promise.all([
        streamState(this.dataDir),
        query(this.dataDir, 'SELECT max(sequence)::int AS sequence FROM onduty.checkpoints'),
      ]);
      return projected.sequence === log.last_seq;
    };
    await until('quiet', isSettled, TIMEOUT_SECONDS);
  }

  /** What the log and Postgres hold. */
  async holdings() {
    const log = await streamState(this.dataDir);
    const projected = await query(
      this.dataDir,
      `SELECT (SELECT count(*) FROM onduty.events)::int AS events,
        (SELECT count(*) FROM onduty.commitments WHERE status = 'pending')::int AS reminders,
        pg_database_size(current_database())::float AS "postgresBytes"`,
    );
    if (projected.reminders !== this.reminders) {
      throw new Error(`${projected.reminders} reminders are open, and not ${this.reminders}`);
    }
    return { ...projected, commits: log.messages, logBytes: log.bytes };
  }

  remove() {
    return this.site.close();
  }
}
