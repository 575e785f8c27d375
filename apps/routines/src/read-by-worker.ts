import { poolOf } from '@onduty/kernel';
import { runMessages, type SourceReading } from '@onduty/routines';
import { tidy } from '@onduty/sources';
import { askWorker, ItemsRead, type AskOptions, type SourceAssignment } from '@onduty/work';

/** Has a worker read a source that runs a program, and waits for one until the signal. */
export async function readByWorker(
  options: AskOptions,
  assignment: SourceAssignment,
  signal: AbortSignal,
): Promise<SourceReading> {
  const pool = poolOf(assignment.source);
  const outcome = await askWorker(options, { pool, assignment, schema: ItemsRead }, signal);
  if ('fault' in outcome) {
    return { ok: false, reason: runMessages(assignment.language)[outcome.fault]({ pool }) };
  }
  const { reading } = outcome;
  return reading.ok ? { ...reading, items: reading.items.map(tidy) } : reading;
}
