import { toInstant, type ActionContext, type LogEvent, type ModelConfig } from '@onduty/kernel';
import { shorten } from '@onduty/text';
import { awaitPerson } from '../lifecycle/questions.js';
import { finishTask, moveTask } from '../lifecycle/transitions.js';
import { messages } from '../messages/index.js';
import { waitsUntil, type Task } from '../state.js';
import { isAskingRequester } from './schedule.js';
import { endedIdsOf, isUnstarted, stepsAhead, stepsOf } from './steps.js';

/** The next thing that happens to a request that is under review. */
export function superviseReview(context: ActionContext, request: Task): LogEvent[] {
  const { state, emit, tick } = context;
  const { model } = state.config;
  const { taskId, reviews } = request;
  if (isAskingRequester(request))
    return tick.now < waitsUntil(request)
      ? awaitPerson(context, request)
      : giveUpAsking(context, request);

  if (reviews?.awaitsYesUntil !== undefined)
    return [lapse(context, request, reviews.seen, reviews.isOver)];

  // What ends while a review is open gets one of its own, except in a pause.
  const { paused } = state.governance;
  const steps = stepsOf(state.tasks, request);
  const ended = (paused ? undefined : reviews?.open?.ended) ?? endedIdsOf(steps);
  const isLast = stepsAhead(steps, ended).length === 0;
  if (reviews?.open || !model || paused) {
    // Only a model could have told a yes from a no.
    const unread = reviews?.hasAnswer ? stopUnstarted(context, request, 'answerUnread') : [];
    return [lapse(context, request, ended, isLast), ...unread];
  }
  const until = isLast ? toInstant(tick.now + longestTurn(model)) : undefined;
  return [emit('review.requested', { taskId, ended, until })];
}

/** An answer, and a second try. */
function longestTurn({ timeoutMs, fallback }: ModelConfig): number {
  return 2 * (timeoutMs + (fallback?.timeoutMs ?? 0));
}

function lapse({ emit }: ActionContext, { taskId }: Task, seen: string[], isLast: boolean) {
  return emit('review.ended', { taskId, outcome: 'lapsed', seen, isLast, lessons: [], told: [] });
}

function giveUpAsking(context: ActionContext, request: Task): LogEvent[] {
  return [
    moveTask(context, request, 'supervising', 'supervising'),
    lapse(context, request, endedIdsOf(stepsOf(context.state.tasks, request)), true),
    ...stopUnstarted(context, request, 'unanswered'),
  ];
}

/** The steps that waited for the requester's word do not start without it. */
function stopUnstarted(context: ActionContext, request: Task, why: 'unanswered' | 'answerUnread') {
  const { reasons } = messages[context.locale.language];
  const reason =
    why === 'unanswered'
      ? reasons.unanswered({ question: shorten(request.reason) })
      : reasons.answerUnread();
  return stepsOf(context.state.tasks, request)
    .filter(isUnstarted)
    .flatMap((step) => finishTask(context, step, 'cancelled', reason));
}
