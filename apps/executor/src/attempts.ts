import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { createRun } from '@onduty/executors';
import { reasonOf } from '@onduty/kernel';
import { Delivered, type Assignment } from '@onduty/tasks';
import type { Hint, Ticket } from '@onduty/work';
import type { Logger } from 'pino';
import type { CoordinatorClient } from './coordinator-client.js';
import { Heartbeats } from './heartbeats.js';
import type { WorkerMetrics } from './metrics.js';

const WORKER = `${hostname().slice(0, 80)}:${process.pid}`;

/** The two stages by which a worker leaves, once running work has had its time. */
export interface Leaving {
  /** Cancel what still runs, and report it. */
  cancelling: AbortSignal;
  /** Give up on reporting, too. */
  abandoning: AbortSignal;
}

interface AttemptOptions {
  coordinator: CoordinatorClient;
  /** Where the `${NAME}` references in an assignment are read. */
  env: NodeJS.ProcessEnv;
  logger: Logger;
  metrics: WorkerMetrics;
}

/** Takes a hint from its claim to its result. */
export async function takeAttempt(
  options: AttemptOptions,
  hint: Hint,
  { cancelling, abandoning }: Leaving,
): Promise<void> {
  const { coordinator, metrics } = options;
  const ticket = { ...hint, secret: randomBytes(32).toString('base64url') };
  const claiming = options.logger.child(hint);
  const claimed = await coordinator.claim({ ...ticket, worker: WORKER }, claiming, cancelling);
  if ('refused' in claimed) {
    claiming.info({ reason: claimed.refused }, 'claim refused');
    return;
  }

  const logger = claiming.child({ traceId: claimed.assignment.contract.trace_id });
  logger.info('attempt started');
  const noteEnd = metrics.startAttempt();
  const delivered = await runAttempt(options, claimed.assignment, ticket, logger, cancelling);
  const { status } = delivered;
  noteEnd(status);

  const answer = await coordinator.result({ ...ticket, delivered }, logger, abandoning);
  if ('refused' in answer) logger.warn({ status, reason: answer.refused }, 'result refused');
  else logger.info({ status }, 'attempt ended');
}

async function runAttempt(
  { coordinator, env }: AttemptOptions,
  assignment: Assignment,
  ticket: Ticket,
  logger: Logger,
  cancelling: AbortSignal,
): Promise<Delivered> {
  const beats = new Heartbeats((beat) => coordinator.heartbeat({ ...ticket, ...beat }), logger);
  const over = new AbortController();
  const complain = (err: unknown) => logger.error({ err }, 'cannot stop the attempt');
  // Nothing says how far such work has got.
  const brokenOff = assignment.writes ? 'unknown' : 'failed';
  try {
    const onProgress = beats.report.bind(beats);
    const fetchFile = (index: number, signal: AbortSignal) =>
      coordinator.file(ticket, index, logger, signal);
    const run = createRun(assignment, { env, now: Date.now, onProgress, fetchFile });
    const cancel = () => void run.cancel().catch(complain);
    cancelling.addEventListener('abort', cancel, { signal: over.signal });
    if (cancelling.aborted) cancel();
    beats.keepUp(run, assignment.writes, over.signal).catch(complain);
    const delivered = Delivered.parse(await run.get());
    if (delivered.status !== 'failed') return delivered;
    const interrupted = { ...delivered, retryable: true };
    if (beats.lapsed) return { ...interrupted, summary: 'Its worker was cut off from Onduty.' };
    if (!cancelling.aborted) return delivered;
    return { ...interrupted, status: brokenOff, summary: 'Its worker was shut down.' };
  } catch (error) {
    const summary = `The executor broke down: ${reasonOf(error).slice(0, 2000)}`;
    return Delivered.parse({ status: brokenOff, summary, spent: beats.spent });
  } finally {
    over.abort();
  }
}
