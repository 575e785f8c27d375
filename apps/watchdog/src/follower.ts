import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { requiredSetting, type Settings } from '@onduty/config';
import { CATALOGUE } from '@onduty/employee';
import type { Probe } from '@onduty/incidents';
import { reasonOf, type EmployeeState, type LogEvent } from '@onduty/kernel';
import { blobStore, Broker, findLog, SNAPSHOTS_BUCKET, type Log } from '@onduty/log';
import { Appender, Replica, snapshotsIn, type Journal } from '@onduty/runtime';
import type { Logger } from 'pino';
import type { LogAccess } from './incident-store.js';
import { WatchList } from './watch-list.js';

const FOLD_TIMEOUT_MS = 3000;
const REOPEN_DELAY_MS = 1000;

interface Session {
  broker: Broker;
  log: Log;
  replica: Replica;
  watchList: WatchList;
}

/** Follows the log whenever it can. Where a service would exit, it starts over. */
export class Follower implements LogAccess {
  private session: Session | undefined;
  private problem = 'not connected yet';
  private readonly url: string;

  constructor(
    private readonly settings: Settings,
    private readonly journal: Journal,
    private readonly logger: Logger,
  ) {
    this.url = requiredSetting(settings, 'ONDUTY_NATS_URL');
  }

  get incarnation(): string | undefined {
    return this.session?.log.incarnation;
  }

  get diskShortage(): string | undefined {
    return this.session?.broker.diskAlarm().reason;
  }

  /** Never resolves. */
  async follow(): Promise<void> {
    let logged: string | undefined;
    for (;;) {
      const problem = await this.followUntilFault().catch(reasonOf);
      if (problem !== logged) this.logger.warn({ problem }, 'cannot follow the log');
      logged = problem;
      this.problem = problem;
      await sleep(REOPEN_DELAY_MS);
    }
  }

  /** Succeeds only once all that the log holds is folded, so that no stale state is judged. */
  async probe(): Promise<Probe> {
    if (!this.session) return { problem: this.problem };
    const signal = AbortSignal.timeout(FOLD_TIMEOUT_MS);
    try {
      const heads = await this.session.replica.catchUp(signal);
      return { positions: new Map(heads.entries()) };
    } catch (error) {
      return { problem: signal.aborted ? 'the log cannot be read in time' : reasonOf(error) };
    }
  }

  employees(): EmployeeState[] {
    return this.session?.watchList.at(Date.now()) ?? [];
  }

  employee(id: string): EmployeeState | undefined {
    return this.session?.replica.employee(id);
  }

  async append(event: LogEvent): Promise<void> {
    if (!this.session) throw new Error(this.problem);
    const { log, replica } = this.session;
    const writer = CATALOGUE[event.type].writer === 'api' ? 'api' : 'watchdog';
    const sequence = await new Appender(log, writer, this.journal).append(event);
    await replica.viewOf(event.employee).reached(sequence, AbortSignal.timeout(FOLD_TIMEOUT_MS));
  }

  private async followUntilFault(): Promise<string> {
    const { settings, logger } = this;
    const { ONDUTY_LOG_REPLICAS: replicas } = settings;
    const broker = await Broker.connect(this.url, logger);
    let replica: Replica | undefined;
    try {
      const log = await findLog(broker, logger);
      if (!log) return 'NATS has no log';
      const snapshots = snapshotsIn(blobStore(broker, SNAPSHOTS_BUCKET, replicas), log.incarnation);
      this.problem = 'the watchdog has not finished reading the log';
      const faults = new AbortController();
      const faulted = once(faults.signal, 'abort');
      const onFatal = (error: unknown) => faults.abort(error);
      replica = await Replica.open({ log, snapshots, logger, onFatal });
      this.session = { broker, log, replica, watchList: new WatchList(replica) };
      await faulted;
      return reasonOf(faults.signal.reason);
    } finally {
      this.session = undefined;
      await replica?.close();
      await broker.close();
    }
  }
}
