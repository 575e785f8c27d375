import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import {
  entryOf,
  recipientName,
  type ActionContext,
  type ActionResult,
  type Employee,
} from '@onduty/kernel';
import { isSamePerson } from '@onduty/people';
import { passedOn, type Commitment, type CommitmentChange } from '@onduty/reminders';
import { shorten } from '@onduty/text';
import type { WorkResult } from '../contract.js';
import { messages } from '../messages/index.js';
import type { Task } from '../state.js';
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

export function wasDoneBy({ config }: Employee, task: Task, person: string | undefined): boolean {
  if (task.status !== 'completed' || task.attempt?.commitmentId === undefined) return false;
  const runner = entryOf(config.executors, task.executor ?? '')?.runner;
  return runner?.kind === 'human' && isSamePerson(config, person, runner.person);
}

/** What a colleague adds to their result follows it, to where the task was asked for. */
export function addToResult(context: ActionContext, task: Task, words: string): ActionResult {
  const { requester, title } = task;
  const about = { person: recipientName(context.party.recipient), what: shorten(title), words };
  // It is part of a result, and every result is outside text.
  const added = tell(context, requester, { ...AWAITED_NOTICE, outsideText: true }, ({ language }) =>
    messages[language].colleagueAdds(about),
  );
  return { facts: [added], lines: [passedOn(context, requester)] };
}
