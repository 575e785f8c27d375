import {
  entryOf,
  following,
  NO_SPEND,
  type Action,
  type Employee,
  type EventOf,
  type Origin,
  type RefusalTable,
  type Tick,
} from '@onduty/kernel';
import type { WorkResult } from '../contract.js';
import { executorOf, resultOf } from '../lifecycle/transitions.js';
import { messages } from '../messages/index.js';
import { awaitedUntil, unstoppedOf, type Task } from '../state.js';
import { childIdOf, childTaskOf, isDelegated, originOf, type Delegation } from './child-task.js';
import type { Delegate, Trace } from './inquiry.js';

export type DelegationEvent = EventOf<'request.submitted' | 'work.returned'>;

/** The employee that a delegation has reached, and what has become of it there. */
interface Whereabouts extends Trace {
  other: Delegate;
}

/** What is to be carried for a task now, and whether more may follow without a new attempt. */
export function delegationEventsFor(
  parent: Employee,
  task: Task,
  delegates: Delegate[],
  tick: Tick,
  refusals: RefusalTable,
): { events: DelegationEvent[]; outstanding: boolean } {
  const events: DelegationEvent[] = [];
  let outstanding = false;
  for (const attempt of task.attempts.filter(isDelegated)) {
    const delegation = { parent, task, attempt };
    const found = whereaboutsOf(delegation, delegates);
    const running = attempt.phase === 'running';
    const stopping = isStopping(delegation, tick);
    outstanding ||= running || stopping || (found?.undecided ?? false);
    const event = running
      ? advance(delegation, found, delegates, tick, refusals)
      : found && callOff(delegation, found, tick);
    if (event) events.push(event);
    else if (stopping && hasStopped(found)) events.push(stopped(delegation, tick));
  }
  return { events, outstanding };
}

function whereaboutsOf(delegation: Delegation, delegates: Delegate[]): Whereabouts | undefined {
  const childId = childIdOf(delegation);
  for (const other of delegates) {
    const trace = other.traces.find((one) => one.childId === childId);
    if (trace) return { other, ...trace };
  }
  return undefined;
}

function advance(
  delegation: Delegation,
  found: Whereabouts | undefined,
  delegates: Delegate[],
  tick: Tick,
  refusals: RefusalTable,
): DelegationEvent | undefined {
  if (hasReturned(delegation)) return undefined;
  const undone = delegation.attempt.rollback ? undoneAlready(delegation, delegates) : undefined;
  if (!found && !undone) return handOver(delegation, delegates, tick);
  const result = found ? resultAt(delegation, found, refusals) : undone;
  return result && returned(delegation, result, tick);
}

function hasReturned({ parent, task, attempt }: Delegation): boolean {
  return [...parent.tasks.reports.values()].some(
    ({ type, data }) =>
      type === 'work.returned' && data.taskId === task.taskId && data.attempt === attempt.number,
  );
}

function handOver(delegation: Delegation, delegates: Delegate[], tick: Tick): DelegationEvent {
  const { parent, task } = delegation;
  const { recipient } = task.requester;
  const say = messages[recipient.language].delegation;
  const fail = (why: string) => returned(delegation, resultOf('failed', why), tick);

  const runner = executorOf(parent, task)?.runner;
  if (runner?.kind !== 'employee') return fail(messages[recipient.language].reasons.policy());
  const other = delegates.find(({ id }) => id === runner.employee);
  if (!other || other.retired) return fail(say.noSuchEmployee({ name: runner.employee }));
  if (other.halted) return fail(say.halted({ name: other.id }));
  if (!other.executor) return fail(say.noExecutor({ name: other.id }));

  const action = childTaskOf(delegation, other.executor);
  return request(task, other, originOf(delegation, other.asker), action, tick);
}

function resultAt(
  { task }: Delegation,
  found: Whereabouts,
  refusals: RefusalTable,
): WorkResult | undefined {
  const { other, child, undecided, refusedBy } = found;
  const { language } = task.requester.recipient;
  const say = messages[language].delegation;
  if (child?.result) return child.result;
  // How far its work had come, nobody can say.
  if (other.halted) return resultOf('unknown', say.halted({ name: other.id }));
  // A request that arrived twice is refused the second time, and the first stands.
  if (child || undecided || refusedBy === undefined) return undefined;
  const rule = entryOf(refusals, refusedBy);
  const why = language === 'en' ? rule?.explanation : rule?.wording(language);
  return resultOf('failed', say.refused({ name: other.id, why: why ?? refusedBy }));
}

/** The other employee undoes its own failures at L2, and nothing may be undone twice. */
function undoneAlready(delegation: Delegation, delegates: Delegate[]): WorkResult | undefined {
  const { task } = delegation;
  const children = task.attempts
    .filter(({ rollback }) => !rollback)
    .flatMap((attempt) => whereaboutsOf({ ...delegation, attempt }, delegates)?.child ?? []);
  const writer = children.findLast(({ hasWritten }) => hasWritten);
  if (!writer) {
    return resultOf(
      'completed',
      messages[task.requester.recipient.language].delegation.nothingToUndo(),
    );
  }
  return writer.undoing;
}

function callOff({ task }: Delegation, { other, childId, child }: Whereabouts, tick: Tick) {
  if (!child?.cancelAs || other.halted) return undefined;
  const cancel = { type: 'UPDATE_TASK', taskId: childId, change: { kind: 'cancel' } } as const;
  return request(task, other, child.cancelAs, cancel, tick);
}

/** Its conclusion, or its next attempt, waits to hear of the child. One in doubt asks its person. */
function isStopping(delegation: Delegation, { now }: Tick): boolean {
  const { task, attempt } = delegation;
  if (attempt.result?.status === 'unknown' || hasReturned(delegation)) return false;
  return unstoppedOf(task).includes(attempt) && now < awaitedUntil(attempt);
}

function hasStopped(found: Whereabouts | undefined): boolean {
  return found?.child ? found.child.result !== undefined : !found?.undecided;
}

function stopped(delegation: Delegation, tick: Tick): DelegationEvent {
  const say = messages[delegation.task.requester.recipient.language];
  return returned(delegation, resultOf('failed', say.reasons.calledOff()), tick);
}

/** A cause is an event of the same employee, so only the trace crosses over. */
function request(task: Task, other: Delegate, origin: Origin, action: Action, tick: Tick) {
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
