import { type Entry, type Log, shardOf } from './log.js';
import { NotReadyError } from './waiting.js';

const READ_WITHIN_MS = 5000;

/** What Postgres shows of the log from which it was filled. */
export interface Trace {
  incarnation: string;
  /** For each shard, a sequence that the log had reached. */
  sequences: Map<number, number>;
  /** Where the newest event was. A log that was cut short and has grown again has another there. */
  newest?: { employee: string; sequence: number; isIn: (entry: Entry) => boolean };
}

export const WAYS_ON =
  'If the log cannot be found again, bring back a backup with "onduty restore FILE", ' +
  'or give up what was lost with "onduty start-afresh".';

export class LostLogError extends Error {
  constructor(evidence: string) {
    super(`The log is lost: ${evidence}. Nothing was changed. ${WAYS_ON}`);
  }
}

/** A server that is still catching up can look like this for a moment. */
export class ShortenedLogError extends LostLogError {
  constructor() {
    super('Postgres holds commits from beyond the end of the log in NATS');
  }
}

/** Passes the log that left the trace, and a copy that a restore or an erasure put in its place. */
export async function assertNotLost(trace: Trace | undefined, log: Log | undefined): Promise<void> {
  if (!trace) return;
  if (!log) throw new LostLogError('Postgres was filled from one, and NATS has none');
  if (log.incarnation !== trace.incarnation) {
    if (log.isCopy) return;
    throw new LostLogError('Postgres was filled from another log than the one in NATS');
  }
  for (const [shard, sequence] of trace.sequences) {
    const isShort = async () => (await log.lastSequence(shard)) < sequence;
    if (!(await isShort())) continue;
    await log.assertCurrent?.();
    if (await isShort()) throw new ShortenedLogError();
  }
  const { newest } = trace;
  if (!newest) return;
  const entry = await firstFrom(log, shardOf(newest.employee, log.shards), newest.sequence);
  if (entry.sequence !== newest.sequence || !newest.isIn(entry)) {
    throw new LostLogError('Postgres holds commits in whose place the log in NATS has others');
  }
}

async function firstFrom(log: Log, shard: number, sequence: number): Promise<Entry> {
  const signal = AbortSignal.timeout(READ_WITHIN_MS);
  for await (const entry of log.read(shard, sequence - 1, signal)) return entry;
  throw new NotReadyError('The log in NATS cannot be read yet.');
}
