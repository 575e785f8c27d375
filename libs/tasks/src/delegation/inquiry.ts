// Two employees may be in different processes. This is all that one asks about the other.
import { EmployeeId, entryOf, Origin, type Employee, type EmployeeState } from '@onduty/kernel';
import { clip } from '@onduty/text';
import { z } from 'zod';
import { chooseExecutor } from '../authority/choose-executor.js';
import { WorkResult } from '../contract.js';
import { hasEnded, type Conclusion } from '../events.js';
import { executorOf, resultOf } from '../lifecycle/transitions.js';
import { workResultOf } from '../lifecycle/tries.js';
import type { Task } from '../state.js';
import { askerOf, channelIdsOf, childIdOf, isDelegated } from './child-task.js';

export const Inquiry = z.object({
  /** As a policy names it, which may be no id at all. */
  employee: z.string(),
  childIds: z.array(z.string()),
  /** Only for the employee that would get the next attempt. */
  handOver: z
    .object({ askerIds: z.array(z.string()), executor: z.string().optional(), text: z.string() })
    .optional(),
  /** Whether the answer must have all that was committed before. */
  latest: z.boolean().optional(),
});
export type Inquiry = z.infer<typeof Inquiry>;

const Child = z.object({
  /** In whose name it can be cancelled. Absent when it has ended, or a change awaits its verdict. */
  cancelAs: Origin.optional(),
  /** Once it has its conclusion. */
  result: WorkResult.optional(),
  hasWritten: z.boolean(),
  /** What came of its own attempt to undo that. */
  undoing: WorkResult.optional(),
});

const Trace = z.object({
  childId: z.string(),
  child: Child.optional(),
  /** Its request is in the log, and has no verdict yet. */
  undecided: z.boolean(),
  refusedBy: z.string().optional(),
});
export type Trace = z.infer<typeof Trace>;

export const Delegate = z.object({
  id: EmployeeId,
  halted: z.boolean(),
  retired: z.boolean(),
  /** Of the delegations that have reached it. */
  traces: z.array(Trace),
  /** The asker's key in its `people`. */
  asker: z.string().optional(),
  executor: z.object({ name: z.string(), operations: z.array(z.string()) }).optional(),
});
export type Delegate = z.infer<typeof Delegate>;

/** One for each employee that may have an attempt at the task, or is to get the next. */
export function inquiriesFor(parent: Employee, task: Task): Inquiry[] {
  const childIds = task.attempts
    .filter(isDelegated)
    .map((attempt) => childIdOf({ parent, task, attempt }));
  const runner = executorOf(parent, task)?.runner;
  return (task.delegates ?? []).map((employee) => {
    if (runner?.kind !== 'employee' || runner.employee !== employee) return { employee, childIds };
    const askerIds = channelIdsOf(parent.config, askerOf(parent, task));
    const text = `${task.title}\n${task.goal}`;
    return { employee, childIds, handOver: { askerIds, executor: runner.executor, text } };
  });
}

export function delegateFor(state: Employee, { childIds, handOver }: Inquiry): Delegate {
  const { id, config, halted, governance } = state;
  const traces = childIds.flatMap((childId) => traceOf(state, childId) ?? []);
  const standing = { id, halted: Boolean(halted), retired: Boolean(governance.retired), traces };
  if (!handOver) return standing;

  // By channel id alone, since two employees may use one key for different people.
  const asker = Object.keys(config.people).find((key) =>
    channelIdsOf(config, key).some((channelId) => handOver.askerIds.includes(channelId)),
  );
  const name = handOver.executor ?? chooseExecutor(config, handOver.text);
  if (name === undefined) return { ...standing, asker };
  const operations = Object.keys(entryOf(config.executors, name)?.operations ?? {});
  return { ...standing, asker, executor: { name, operations } };
}

function traceOf(state: Employee, childId: string): Trace | undefined {
  const task = state.tasks.all.get(childId);
  const child = task?.cause.origin.kind === 'delegation' ? childOf(state, task) : undefined;
  const undecided = isUndecided(state, 'CREATE_TASK', childId);
  const refusedBy = state.tasks.refused.get(childId);
  return child || undecided || refusedBy ? { childId, child, undecided, refusedBy } : undefined;
}

function childOf(state: Employee, task: Task): z.infer<typeof Child> {
  const canCancel = !hasEnded(task.status) && !isUndecided(state, 'UPDATE_TASK', task.taskId);
  // Whoever first asked may have left since, and nothing is done in such a name.
  const origin = { ...task.cause.origin, person: task.requester.recipient.person };
  const undone = task.status === 'rolled_back' ? 'completed' : 'failed';
  return {
    cancelAs: canCancel ? origin : undefined,
    result: task.conclusion && resultOfChild(task, task.conclusion),
    hasWritten: task.writes && task.attempts.some(({ startedAt }) => startedAt > 0),
    undoing: task.attempt?.rollback ? resultOf(undone, clip(task.reason, 8000)) : undefined,
  };
}

/** Whether a request about a task is in the log, and has no verdict yet. */
function isUndecided(
  { inbox, decisions }: EmployeeState,
  type: 'CREATE_TASK' | 'UPDATE_TASK',
  taskId: string,
): boolean {
  return [...inbox.requests.values(), ...decisions.values()].some(({ data }) =>
    data.actions.some((action) => action.type === type && action.taskId === taskId),
  );
}

function resultOfChild(child: Task, conclusion: Conclusion): WorkResult {
  return {
    status: conclusion.status === 'completed' ? 'completed' : 'failed',
    summary: clip(conclusion.result_summary, 8000),
    artifacts: conclusion.artifacts.slice(0, 20),
    risks: conclusion.risk_and_followups.slice(0, 20).map((risk) => clip(risk, 2000)),
    findings: workResultOf(child)?.findings ?? [],
  };
}
