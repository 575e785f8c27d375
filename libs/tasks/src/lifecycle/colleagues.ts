import { undelivered, withdraw } from '@onduty/delivery';
import { recipientName, type ActionContext, type ActionResult } from '@onduty/kernel';
import { passedOn, type Commitment, type CommitmentChange } from '@onduty/reminders';
import type { WorkResult } from '../contract.js';
import { messages } from '../messages/index.js';
import { resultOf } from './transitions.js';

/** When a colleague was asked to do a task, what they say of it is its result. */
export function resultOfColleague(
  context: ActionContext,
  asking: Commitment,
  change: CommitmentChange,
): ActionResult | undefined {
  const { state, emit } = context;
  const task = state.tasks.all.get(asking.taskId ?? '');
  if (task?.attempt?.phase !== 'running' || task.attempt.commitmentId !== asking.id)
    return undefined;

  const name = recipientName(asking.owner);
  const say = messages[task.requester.recipient.language];
  const results: Partial<Record<CommitmentChange['kind'], WorkResult>> = {
    answer: change.kind === 'answer' ? resultOf('completed', change.words) : undefined,
    acknowledge: resultOf('completed', say.reasons.colleagueDone({ person: name })),
    cancel: resultOf('failed', say.reasons.declined({ person: name })),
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
    lines: [passedOn(context, task.requester)],
  };
}
