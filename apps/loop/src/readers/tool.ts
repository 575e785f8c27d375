import { DEFAULT_POOL, LookupFailed, type Readers } from '@onduty/kernel';
import { askWorker, TextRead, type AskOptions, type ReadFault } from '@onduty/work';

/** Somebody is waiting, and a worker that has room claims a read at once. */
const CLAIM_WITHIN_MS = 5000;

const FAULTS: Record<ReadFault, (pool: string) => string> = {
  noQueue: (pool) => `The tool was not called: the queue of the pool "${pool}" is out of reach.`,
  noWorker: (pool) =>
    `The tool was not called: no worker of the pool "${pool}" is running, or all are busy. The administrator can start one.`,
  workerLost: (pool) => `The tool's worker in the pool "${pool}" stopped answering.`,
  outOfTime: () => 'The tool took too long.',
};

/** Has a worker call an MCP tool. */
export function toolReader(options: AskOptions): Readers['tool'] {
  return async (call, _state, signal) => {
    const { pool = DEFAULT_POOL } = call;
    const wanted = { pool, assignment: { call }, schema: TextRead, claimWithinMs: CLAIM_WITHIN_MS };
    const outcome = await askWorker(options, wanted, signal);
    if ('fault' in outcome) throw new LookupFailed(FAULTS[outcome.fault](pool));

    const { reading } = outcome;
    if (!reading.ok) throw new LookupFailed(`The tool gave no answer: ${reading.reason}.`);
    return { text: reading.text, isError: reading.isError };
  };
}
