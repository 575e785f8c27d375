import { encodeEvents, type Encoded } from '@onduty/employee';
import { reasonOf, type Job, type JobResult, type Writer } from '@onduty/kernel';

/** A job's result that is known to be storable. */
export interface Planned<Effect> extends JobResult<Effect> {
  encoded: Encoded;
}

export function plan<Effect>(result: JobResult<Effect>, writer: Writer): Planned<Effect> {
  return { ...result, encoded: encodeEvents(result.events, writer) };
}

/** Runs a job, or sets it aside. Throws if it can do neither. */
export function planJob<Effect>(
  job: Job<Effect>,
  writer: Writer,
  onSetAside: (error: unknown, result: JobResult<Effect>) => void,
): Planned<Effect> {
  try {
    return plan(job.run(), writer);
  } catch (error) {
    if (!job.setAside) throw error;
    const result = job.setAside(shortReason(error));
    onSetAside(error, result);
    return plan(result, writer);
  }
}

export function shortReason(error: unknown): string {
  return reasonOf(error).slice(0, 1000).toWellFormed();
}
