import { inFreshDirectory } from '@onduty/sandbox';
import type { Assignment, Delivered } from '@onduty/tasks';
import { Execution, type RunOptions } from './attempt.js';
import { runCommand } from './command/command.js';
import { filesMissed, placeFiles } from './input-files.js';
import { withSafeFiles } from './output-files.js';
import { deliver, failed, type Result } from './result.js';
import { messageOf } from './text.js';
import { verify } from './verify.js';

export interface RunHandle {
  /** Never rejects. */
  get(): Promise<Delivered>;
  /** Resolves once the work has stopped. */
  cancel(): Promise<void>;
  /** A nudge, which an agent reads before its next step. */
  note(words: string): void;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const PAST_DEADLINE = 'Stopped at its deadline.';

/** Starts one attempt at a task. */
export function createRun(assignment: Assignment, options: RunOptions): RunHandle {
  const attempt = new Execution(assignment, options);
  const leftMs = Date.parse(assignment.contract.deadline_or_sla) - options.now();
  let cancelled = false;
  if (leftMs <= 0) attempt.stop(PAST_DEADLINE);
  const timer = setTimeout(
    () => attempt.stop(PAST_DEADLINE),
    Math.min(Math.max(leftMs, 0), LONGEST_TIMER_MS),
  );

  const delivered = inFreshDirectory((directory) => workAndVerify(attempt, directory))
    .catch((error: unknown) => {
      const cause: unknown = attempt.signal.aborted ? attempt.signal.reason : error;
      return deliver(failed(messageOf(cause)), attempt.spent, attempt.mask);
    })
    .then((result): Delivered => {
      // Nobody can say how far a write had come, so it must not be undone as a failure would be.
      const cutOff = result.status === 'failed' && leftMs > 0 && attempt.signal.aborted;
      return cutOff && assignment.writes && !cancelled ? { ...result, status: 'unknown' } : result;
    })
    .finally(() => clearTimeout(timer));

  return {
    get: () => delivered,
    async cancel() {
      cancelled = true;
      attempt.stop('Stopped because it was cancelled.');
      await delivered;
    },
    note(words) {
      attempt.nudges.push(words);
    },
  };
}

async function workAndVerify(attempt: Execution, directory: string): Promise<Delivered> {
  const { verify: verification, contract } = attempt.assignment;
  attempt.signal.throwIfAborted();
  await placeFiles(attempt, directory);
  const result = withSafeFiles(await work(attempt, directory), attempt.secrets);
  const risks = [...filesMissed(attempt), ...(result.risks ?? [])];
  const delivered = deliver({ ...result, risks }, attempt.spent, attempt.mask);
  if (delivered.status !== 'completed' || !verification || contract.input_context.rollback) {
    return delivered;
  }
  const check = await verify(verification, delivered, attempt, directory);
  return deliver({ ...delivered, check }, attempt.spent, attempt.mask);
}

/** The ACP, MCP and A2A packages are loaded only by a run that needs them. */
async function work(attempt: Execution, directory: string): Promise<Result> {
  const { runner } = attempt.assignment;
  switch (runner.kind) {
    case 'command':
      return runCommand(runner, attempt, directory);
    case 'acp':
      return (await import('./acp/acp.js')).runAcp(runner, attempt, directory);
    case 'agent':
      return (await import('./agent/agent.js')).runAgent(runner, attempt, directory);
    case 'a2a':
      return (await import('./a2a/remote-task.js')).runRemote(runner, attempt);
    default:
      return failed(`An executor of kind ${runner.kind} is not run by a worker.`);
  }
}
