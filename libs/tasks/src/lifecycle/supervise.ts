import type { Reservations } from '@onduty/budgets';
import type { ActionContext, LogEvent, Tick } from '@onduty/kernel';
import { hasEnded } from '../events.js';
import { messages } from '../messages/index.js';
import { isUnderReview } from '../review/schedule.js';
import { superviseReview } from '../review/supervise.js';
import { isOverspent, lostAt, yieldsToPause, type Task } from '../state.js';
import { conclude, endProject } from './conclude.js';
import { dispatch } from './dispatch.js';
import { awaitPerson } from './questions.js';
import { afterResult, askWhatHappened } from './results.js';
import { endAttempt, finishTask, moveTask, resultOf } from './transitions.js';

/** Within this, a worker has tried again to reach the coordinator. */
const RECONNECT_MS = 10_000;

/** The next thing that happens to a task whose time in the queue has come. */
export function supervise(
  context: ActionContext,
  task: Task,
  reservations: Reservations,
): LogEvent[] {
  if (hasEnded(task.status)) return conclude(context, task);
  if (isUnderReview(context.state.tasks, task)) return superviseReview(context, task);
  if (task.executor === undefined) return endProject(context, task);
  const isInDoubt =
    task.interruptedByRestore &&
    task.approval?.status !== 'pending' &&
    task.attempt?.result?.status !== 'completed';
  if (isInDoubt) return doubtAfterRestore(context, task);

  switch (task.status) {
    case 'dispatched':
    case 'supervising':
      return watchAttempt(context, task);
    case 'blocked':
    case 'need_confirmation':
      return task.approval ? afterApproval(context, task) : awaitPerson(context, task);
    default:
      return dispatch(context, task, reservations);
  }
}

function doubtAfterRestore(context: ActionContext, task: Task): LogEvent[] {
  const result = resultOf('unknown', messages[context.locale.language].reasons.restored());
  return [...endAttempt(context, task, result), ...askWhatHappened(context, task, result.summary)];
}

function watchAttempt(context: ActionContext, task: Task): LogEvent[] {
  const { state, tick, locale } = context;
  const say = messages[locale.language];
  const { attempt } = task;
  if (!attempt) throw new Error('a task was dispatched with no attempt');
  if (attempt.result) return afterResult(context, task, attempt, attempt.result);
  if (state.governance.paused && yieldsToPause(task)) {
    return [...endAttempt(context, task), moveTask(context, task, 'planned', 'paused')];
  }
  if (attempt.phase === 'offered')
    return finishTask(context, task, 'failed', say.reasons.unclaimed({ pool: attempt.pool ?? '' }));

  const overspent = isOverspent(attempt);
  const mayYetBeHeard = attempt.pool !== undefined && hasJustTakenOver(tick);
  if (!overspent && (tick.now < lostAt(attempt) || mayYetBeHeard)) return [];
  const why = overspent
    ? say.reasons.budget()
    : tick.now >= attempt.deadline
      ? say.reasons.timedOut()
      : say.reasons.lost();
  // Nobody can say how far a write had come, so it is neither repeated nor undone unasked.
  const unknown = task.writes && attempt.commitmentId === undefined;
  return endAttempt(context, task, resultOf(unknown ? 'unknown' : 'failed', why));
}

/** While a shard has no coordinator, nobody can hear its workers, so their silence proves nothing. */
function hasJustTakenOver({ now, ownedSince = -Infinity }: Tick): boolean {
  // The clock may have been set back since.
  return Math.abs(now - ownedSince) < RECONNECT_MS;
}

function afterApproval(context: ActionContext, task: Task): LogEvent[] {
  const { locale } = context;
  if (task.approval?.status === 'approved') return [moveTask(context, task, 'planned', 'approved')];
  // A coding agent is told of the refusal, and may finish without the call.
  if (task.answers?.at(-1)?.approvalId === task.approval?.id)
    return [moveTask(context, task, 'planned', 'refused')];
  return finishTask(context, task, 'cancelled', messages[locale.language].reasons.notApproved());
}
