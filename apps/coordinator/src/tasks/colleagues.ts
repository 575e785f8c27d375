import type { CommitmentChange, WorkResult } from '@onduty/events';
import type { Commitment } from '@onduty/state';
import { undelivered, withdraw, type Consequence, type Scene } from '../scene.js';
import { nameOf, wordsFor } from '../words/words.js';
import { resultOf } from './moves.js';

/** When a colleague was asked to do a task, what they say of it is its result. */
export function resultOfColleague(
  scene: Scene,
  asking: Commitment,
  change: CommitmentChange,
): Consequence | undefined {
  const { state, emit, moment, words } = scene;
  const task = state.tasks.all.get(asking.taskId ?? '');
  if (task?.attempt?.phase !== 'running' || task.attempt.commitmentId !== asking.id)
    return undefined;

  const { reasons } = wordsFor(task.requester.recipient, moment.now).task;
  const name = nameOf(asking.owner);
  const results: Partial<Record<CommitmentChange['kind'], WorkResult>> = {
    answer: change.kind === 'answer' ? resultOf('completed', change.words) : undefined,
    acknowledge: resultOf('completed', reasons.colleagueDone(name)),
    cancel: resultOf('failed', reasons.declined(name)),
  };
  const result = results[change.kind];
  if (!result) return undefined;

  const commitmentId = asking.id;
  return {
    facts: [
      ...withdraw(emit, undelivered(state, asking)),
      emit(change.kind === 'cancel' ? 'commitment.cancelled' : 'commitment.acknowledged', {
        commitmentId,
      }),
      emit('attempt.ended', { taskId: task.taskId, attempt: task.attempt.number, result }),
    ],
    lines: [words.relay.passedOn(nameOf(task.requester.recipient))],
  };
}
