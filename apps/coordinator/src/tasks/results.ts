import type { LogEvent, WorkResult } from '@onduty/events';
import { isOverspent, needsRollback, type Attempt, type Task } from '@onduty/state';
import { announceLimit } from '../facts/limits.js';
import type { Scene } from '../scene.js';
import { shorten } from '../words/words.js';
import { seekApproval } from './dispatch.js';
import { ask, finish, move } from './moves.js';
import { failuresOf, MAX_TRIES } from './tries.js';

/** What an attempt's result means for its task. */
export function afterResult(
  scene: Scene,
  task: Task,
  attempt: Attempt,
  result: WorkResult,
): LogEvent[] {
  const { words } = scene;
  const { status, summary, call } = result;
  if (attempt.rollback) {
    if (status === 'completed')
      return [move(scene, task, 'rolled_back', words.moves.ended(summary))];
    return finish(scene, task, 'failed', words.task.reasons.rollbackFailed(summary));
  }

  switch (status) {
    case 'completed':
      return [move(scene, task, 'completed', words.moves.ended(summary))];
    case 'failed':
      return afterFailure(scene, task, attempt, summary);
    case 'blocked':
      // Nobody asked for a quiet look, so nobody is asked about it.
      if (task.quiet) return finish(scene, task, 'failed', summary);
      return [
        move(scene, task, 'blocked', words.moves.blocked(summary)),
        ask(scene, task, (say) => say.task.question(shorten(task.title), summary)),
      ];
    case 'unknown':
      return askWhatHappened(scene, task, summary);
    case 'suspended':
      // An approval cannot turn work that only reads into work that writes.
      if (call && task.writes) return seekApproval(scene, task, call);
      return finish(scene, task, 'failed', words.task.reasons.wantedToWrite);
  }
}

export function askWhatHappened(scene: Scene, task: Task, why: string): LogEvent[] {
  return [
    move(scene, task, 'need_confirmation', scene.words.moves.unknown(why)),
    ask(scene, task, (say) => say.task.outcomeUnknown(shorten(task.title), why)),
  ];
}

function afterFailure(scene: Scene, task: Task, attempt: Attempt, why: string): LogEvent[] {
  const { emit, words } = scene;
  const overspent = isOverspent(attempt);
  const announcement = overspent ? announceLimit(scene, 'task_budget').facts : [];
  if (needsRollback(task))
    return [move(scene, task, 'planned', words.moves.rollingBack(why)), ...announcement];

  // A person's "no" is an answer, and another employee has had its own tries.
  const safe = !task.writes && attempt.pool !== undefined && !overspent;
  if (!safe || failuresOf(task).length >= MAX_TRIES)
    return [...finish(scene, task, 'failed', why), ...announcement];
  return [
    emit('task.noted', { taskId: task.taskId, note: words.task.earlierTry(shorten(why)) }),
    move(scene, task, 'planned', words.moves.retrying(why)),
  ];
}
