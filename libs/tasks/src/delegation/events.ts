import {
  entryOf,
  following,
  isHired,
  NO_SPEND,
  type Action,
  type Employee,
  type EmployeeState,
  type EventOf,
  type Origin,
  type RefusalTable,
  type Tick,
} from '@onduty/kernel';
import { clip } from '@onduty/text';
import { chooseExecutor } from '../authority/choose-executor.js';
import type { WorkResult } from '../contract.js';
import { hasEnded, type Conclusion } from '../events.js';
import { executorOf, resultOf } from '../lifecycle/transitions.js';
import { workResultOf } from '../lifecycle/tries.js';
import { messages } from '../messages/index.js';
import { awaitedUntil, unstoppedOf, type Task, type TaskAttempt } from '../state.js';
import { childIdOf, childTaskOf, originOf, type Delegation } from './child-task.js';

export type DelegationEvent = EventOf<'request.submitted' | 'work.returned'>;

/** The employee that a delegation has reached, and what has become of it there. */
interface Whereabouts {
  other: Employee;
  child?: Task;
  undecided: boolean;
  refusedBy?: string;
}

/** Workers have a pool, and a colleague is asked by a commitment. */
export function isDelegated({ pool, commitmentId }: TaskAttempt): boolean {
  return pool === undefined && commitmentId === undefined;
}

/** What is to be carried for a task now, and whether more may follow without a new attempt. */
export function delegationEventsFor(
  parent: Employee,
  task: Task,
  everyone: EmployeeState[],
  tick: Tick,
  refusals: RefusalTable,
): { events: DelegationEvent[]; outstanding: boolean } {
  const employees = everyone.filter(isHired);
  const events: DelegationEvent[] = [];
  let outstanding = false;
  for (const attempt of task.attempts.filter(isDelegated)) {
    const delegation = { parent, task, attempt };
    const found = whereaboutsOf(delegation, employees);
    const running = attempt.phase === 'running';
    const stopping = isStopping(delegation, tick);
    outstanding ||= running || stopping || (found?.undecided ?? false);
    const event = running
      ? advance(delegation, found, employees, tick, refusals)
      : found && callOff(delegation, found, tick);
    if (event) events.push(event);
    else if (stopping && hasStopped(found)) events.push(stopped(delegation, tick));
  }
  return { events, outstanding };
}

/** Everyone is asked, because the policy may name another employee by now. */
function whereaboutsOf(delegation: Delegation, employees: Employee[]): Whereabouts | undefined {
  const childId = childIdOf(delegation);
  for (const other of employees) {
    const task = other.tasks.all.get(childId);
    const child = task?.cause.origin.kind === 'delegation' ? task : undefined;
    const undecided = isUndecided(other, 'CREATE_TASK', childId);
    const refusedBy = other.tasks.refused.get(childId);
    if (child || undecided || refusedBy) return { other, child, undecided, refusedBy };
  }
  return undefined;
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

function advance(
  delegation: Delegation,
  found: Whereabouts | undefined,
  employees: Employee[],
  tick: Tick,
  refusals: RefusalTable,
): DelegationEvent | undefined {
  if (hasReturned(delegation)) return undefined;
  const undone = delegation.attempt.rollback ? undoneAlready(delegation, employees) : undefined;
  if (!found && !undone) return handOver(delegation, employees, tick);
  const result = found ? resultAt(delegation, found, refusals) : undone;
  return result && returned(delegation, result, tick);
}

function hasReturned({ parent, task, attempt }: Delegation): boolean {
  return [...parent.tasks.reports.values()].some(
    ({ type, data }) =>
      type === 'work.returned' && data.taskId === task.taskId && data.attempt === attempt.number,
  );
}

function handOver(delegation: Delegation, employees: Employee[], tick: Tick): DelegationEvent {
  const { parent, task } = delegation;
  const { recipient } = task.requester;
  const say = messages[recipient.language].delegation;
  const fail = (why: string) => returned(delegation, resultOf('failed', why), tick);

  const runner = executorOf(parent, task)?.runner;
  if (runner?.kind !== 'employee') return fail(messages[recipient.language].reasons.policy());
  const other = employees.find(({ id }) => id === runner.employee);
  if (!other || other.governance.retired)
    return fail(say.noSuchEmployee({ name: runner.employee }));
  if (other.halted) return fail(say.halted({ name: other.id }));
  const executor = runner.executor ?? chooseExecutor(other.config, `${task.title}\n${task.goal}`);
  if (executor === undefined) return fail(say.noExecutor({ name: other.id }));

  const action = childTaskOf(delegation, other, executor);
  return request(task, other, originOf(delegation, other), action, tick);
}

function resultAt(
  { task }: Delegation,
  found: Whereabouts,
  refusals: RefusalTable,
): WorkResult | undefined {
  const { other, child, undecided, refusedBy } = found;
  const { language } = task.requester.recipient;
  const say = messages[language].delegation;
  if (child?.conclusion) return resultOfChild(child, child.conclusion);
  // How far its work had come, nobody can say.
  if (other.halted) return resultOf('unknown', say.halted({ name: other.id }));
  // A request that arrived twice is refused the second time, and the first stands.
  if (child || undecided || refusedBy === undefined) return undefined;
  const rule = entryOf(refusals, refusedBy);
  const why = language === 'en' ? rule?.explanation : rule?.wording(language);
  return resultOf('failed', say.refused({ name: other.id, why: why ?? refusedBy }));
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

/** The other employee undoes its own failures at L2, and nothing may be undone twice. */
function undoneAlready(delegation: Delegation, employees: Employee[]): WorkResult | undefined {
  const { task } = delegation;
  const children = task.attempts
    .filter(({ rollback }) => !rollback)
    .flatMap((attempt) => whereaboutsOf({ ...delegation, attempt }, employees)?.child ?? []);
  const writer = children.findLast(
    ({ writes, attempts }) => writes && attempts.some(({ startedAt }) => startedAt > 0),
  );
  if (!writer) {
    return resultOf(
      'completed',
      messages[task.requester.recipient.language].delegation.nothingToUndo(),
    );
  }
  if (!writer.attempt?.rollback) return undefined;
  const status = writer.status === 'rolled_back' ? 'completed' : 'failed';
  return resultOf(status, clip(writer.reason, 8000));
}

function callOff({ task }: Delegation, { other, child }: Whereabouts, tick: Tick) {
  if (!child || hasEnded(child.status) || other.halted) return undefined;
  if (isUndecided(other, 'UPDATE_TASK', child.taskId)) return undefined;
  const cancel = { type: 'UPDATE_TASK', taskId: child.taskId, change: { kind: 'cancel' } } as const;
  // Whoever first asked may have left since, and nothing is done in such a name.
  const origin = { ...child.cause.origin, person: child.requester.recipient.person };
  return request(task, other, origin, cancel, tick);
}

/** Its conclusion, or its next attempt, waits to hear of the child. One in doubt asks its person. */
function isStopping(delegation: Delegation, { now }: Tick): boolean {
  const { task, attempt } = delegation;
  if (attempt.result?.status === 'unknown' || hasReturned(delegation)) return false;
  return unstoppedOf(task).includes(attempt) && now < awaitedUntil(attempt);
}

function hasStopped(found: Whereabouts | undefined): boolean {
  return found?.child ? found.child.conclusion !== undefined : !found?.undecided;
}

function stopped(delegation: Delegation, tick: Tick): DelegationEvent {
  const say = messages[delegation.task.requester.recipient.language];
  return returned(delegation, resultOf('failed', say.reasons.calledOff()), tick);
}

/** A cause is an event of the same employee, so only the trace crosses over. */
function request(task: Task, other: Employee, origin: Origin, action: Action, tick: Tick) {
  const cause = { id: null, employee: other.id, traceId: task.cause.traceId, origin };
  return following(cause, tick)('request.submitted', { actions: [action] });
}

/** It costs this employee nothing, since the other's budget paid. */
function returned({ task, attempt }: Delegation, result: WorkResult, tick: Tick): DelegationEvent {
  return following(task.cause, tick)('work.returned', {
    taskId: task.taskId,
    attempt: attempt.number,
    result,
    spent: NO_SPEND,
  });
}
