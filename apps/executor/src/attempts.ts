import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { Delivered, reasonOf, type Assignment } from '@onduty/events';
import { createRun } from '@onduty/executors';
import type { Hint, Ticket } from '@onduty/work';
import type { Logger } from 'pino';
import { Counter, Gauge, type Registry } from 'prom-client';
import type { CoordinatorClient } from './coordinator-client.js';
import { Heartbeats } from './heartbeats.js';

const WORKER = `${hostname().slice(0, 80)}:${process.pid}`;

/** The two stages by which a worker leaves, once running work has had its time. */
export interface Leaving {
  /** Cancel what still runs, and report it. */
  cancelling: AbortSignal;
  /** Give up on reporting, too. */
  abandoning: AbortSignal;
}

export interface AttemptsOptions {
  coordinator: CoordinatorClient;
  /** Where the `${NAME}` references in an assignment are read. */
  env: NodeJS.ProcessEnv;
  logger: Logger;
  metrics: Registry;
}

/** Takes a hint from its claim to its result. */
export class Attempts {
  private readonly running: Gauge;
  private readonly ended: Counter<'status'>;

  constructor(private readonly options: AttemptsOptions) {
    const registers = [options.metrics];
    this.running = new Gauge({
      name: 'onduty_attempts_running',
      help: 'Attempts that this worker is running',
      registers,
    });
    this.ended = new Counter({
      name: 'onduty_attempts_total',
      help: 'Attempts that this worker has run, by what they came to',
      labelNames: ['status'],
      registers,
    });
  }

  async take(hint: Hint, { cancelling, abandoning }: Leaving): Promise<void> {
    const { coordinator } = this.options;
    const ticket = { ...hint, secret: randomBytes(32).toString('base64url') };
    const claiming = this.options.logger.child(hint);
    const claimed = await coordinator.claim({ ...ticket, worker: WORKER }, claiming, cancelling);
    if ('refused' in claimed) {
      claiming.info({ reason: claimed.refused }, 'claim refused');
      return;
    }

    const logger = claiming.child({ traceId: claimed.assignment.contract.trace_id });
    logger.info('attempt started');
    const delivered = await this.run(claimed.assignment, ticket, logger, cancelling);
    const { status } = delivered;
    this.ended.inc({ status });

    const answer = await coordinator.result({ ...ticket, delivered }, logger, abandoning);
    if ('refused' in answer) logger.warn({ status, reason: answer.refused }, 'result refused');
    else logger.info({ status }, 'attempt ended');
  }

  private async run(
    assignment: Assignment,
    ticket: Ticket,
    logger: Logger,
    cancelling: AbortSignal,
  ): Promise<Delivered> {
    const { coordinator, env } = this.options;
    const beats = new Heartbeats((beat) => coordinator.heartbeat({ ...ticket, ...beat }), logger);
    const over = new AbortController();
    const complain = (err: unknown) => logger.error({ err }, 'cannot stop the attempt');
    // Nothing says how far such work has got.
    const brokenOff = assignment.writes ? 'unknown' : 'failed';
    this.running.inc();
    try {
      const onProgress = beats.report.bind(beats);
      const run = createRun(assignment, { env, now: Date.now, onProgress });
      const cancel = () => void run.cancel().catch(complain);
      cancelling.addEventListener('abort', cancel, { signal: over.signal });
      if (cancelling.aborted) cancel();
      beats.keepUp(run, over.signal).catch(complain);
      const delivered = Delivered.parse(await run.get());
      const cutOff = cancelling.aborted && delivered.status === 'failed';
      if (!cutOff) return delivered;
      return { ...delivered, status: brokenOff, summary: 'Its worker was shut down.' };
    } catch (error) {
      const summary = `The executor broke down: ${reasonOf(error).slice(0, 2000)}`;
      return Delivered.parse({ status: brokenOff, summary, spent: beats.spent });
    } finally {
      over.abort();
      this.running.dec();
    }
  }
}
