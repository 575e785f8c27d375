import { hasEnded, type LogEvent } from '@onduty/events';
import type { Purse } from '@onduty/policy';
import {
  isOverspent,
  lostAt,
  NUDGE_AFTER_MS,
  waitsUntil,
  yieldsToPause,
  type Task,
} from '@onduty/state';
import type { Scene } from '../scene.js';
import { shorten } from '../words/words.js';
import { conclude, endProject } from './conclude.js';
import { dispatch } from './dispatch.js';
import { ask, endAttempt, finish, move, resultOf } from './moves.js';
import { afterResult, askWhatHappened } from './results.js';

/** The next thing that happens to a task whose time on the agenda has come. */
export function supervise(scene: Scene, task: Task, purse: Purse): LogEvent[] {
  if (hasEnded(task.status)) return conclude(scene, task);
  if (task.executor === undefined) return endProject(scene, task);
  const isInDoubt =
    task.interruptedByRestore &&
    task.approval?.status !== 'pending' &&
    task.attempt?.result?.status !== 'completed';
  if (isInDoubt) return doubtAfterRestore(scene, task);

  switch (task.status) {
    case 'dispatched':
    case 'supervising':
      return watchAttempt(scene, task);
    case 'blocked':
    case 'need_confirmation':
      return task.approval ? afterApproval(scene, task) : awaitPerson(scene, task);
    default:
      return dispatch(scene, task, purse);
  }
}

function doubtAfterRestore(scene: Scene, task: Task): LogEvent[] {
  const result = resultOf('unknown', scene.words.channels.restored);
  return [...endAttempt(scene, task, result), ...askWhatHappened(scene, task, result.summary)];
}

function watchAttempt(scene: Scene, task: Task): LogEvent[] {
  const { state, moment, words } = scene;
  const { reasons } = words.task;
  const { attempt } = task;
  if (!attempt) throw new Error('a task was dispatched with no attempt');
  if (attempt.result) return afterResult(scene, task, attempt, attempt.result);
  if (state.governance.paused && yieldsToPause(task)) {
    return [...endAttempt(scene, task), move(scene, task, 'planned', words.moves.paused)];
  }
  if (attempt.phase === 'offered')
    return finish(scene, task, 'failed', reasons.unclaimed(attempt.pool ?? ''));

  const overspent = isOverspent(attempt);
  if (!overspent && moment.now < lostAt(attempt)) return [];
  const why = overspent
    ? reasons.budget
    : moment.now >= attempt.deadline
      ? reasons.timedOut
      : reasons.lost;
  // Nobody can say how far a write had come, so it is neither repeated nor undone unasked.
  const unknown = task.writes && attempt.commitmentId === undefined;
  return endAttempt(scene, task, resultOf(unknown ? 'unknown' : 'failed', why));
}

function afterApproval(scene: Scene, task: Task): LogEvent[] {
  const { words } = scene;
  if (task.approval?.status === 'approved')
    return [move(scene, task, 'planned', words.moves.approved)];
  return finish(scene, task, 'cancelled', words.task.reasons.notApproved);
}

function awaitPerson(scene: Scene, task: Task): LogEvent[] {
  const { emit, moment, words } = scene;
  if (moment.now >= waitsUntil(task)) {
    return finish(scene, task, 'failed', words.task.reasons.unanswered(shorten(task.reason)));
  }
  if (task.nudged || moment.now < task.movedAt + NUDGE_AFTER_MS) return [];
  return [
    emit('task.nudged', { taskId: task.taskId }),
    ask(scene, task, (say) => say.task.stillWaiting(shorten(task.title), shorten(task.reason))),
  ];
}
