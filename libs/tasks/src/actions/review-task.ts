import {
  allow,
  freeText,
  HOUR_MS,
  id,
  mustGet,
  refuse,
  toInstant,
  type ActionContext,
  type ActionDefinition,
  type ActionResult,
  type Decision,
  type LogEvent,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { shorten } from '@onduty/text';
import { z } from 'zod';
import { hasEnded } from '../events.js';
import { stepLine } from '../lifecycle/conclusion.js';
import { askRequester, finishTask, moveTask } from '../lifecycle/transitions.js';
import { messages } from '../messages/index.js';
import { requestChangedBy } from '../review/fold.js';
import { roundsLeft } from '../review/limits.js';
import { splitOff } from '../review/split.js';
import { canBeStopped, endOf, isUnstarted, stepsAhead, stepsOf } from '../review/steps.js';
import type { Task } from '../state.js';

/** As long as a question for a yes can be answered. */
const AWAIT_YES_MS = HOUR_MS;

/** What a model's turn made of a request's results. No model names it: it is read from their actions. */
const ReviewTask = z.object({
  type: z.literal('REVIEW_TASK'),
  taskId: id,
  reviewId: id,
  /** The steps that it was shown as ended. */
  seen: z.array(id),
  stop: z.array(id),
  question: freeText.optional(),
  answer: freeText.optional(),
  lessons: z.array(freeText).optional(),
});
type ReviewTask = z.infer<typeof ReviewTask>;

export const reviewTask: ActionDefinition<ReviewTask> = {
  schema: ReviewTask,
  intention: (language) => messages[language].intentions.reviewTask(),
  authorize,
  execute,
  // It speaks only where the request was made, and stops only what has changed nothing.
  isHarmless: () => true,
};

function authorize({ state, decision, now }: RuleContext, action: ReviewTask): Ruling {
  const request = state.tasks.all.get(action.taskId);
  if (!request || hasEnded(request.status)) return refuse('task-ended');
  const { turn, actions } = decision.data;
  if (turn?.review !== action.taskId || request.reviews?.open?.id !== action.reviewId)
    return refuse('not-now');
  const replans =
    action.question !== undefined || actions.some(({ type }) => type === 'CREATE_TASK');
  return replans && roundsLeft(state, request, now) <= 0 ? refuse('not-now') : allow('review');
}

function execute(context: ActionContext, action: ReviewTask, decision?: Decision): ActionResult {
  const { state, emit, tick, locale } = context;
  const { taskId, seen, question, answer, lessons = [] } = action;
  const request = mustGet(state.tasks.all, taskId, 'task');
  const steps = stepsOf(state.tasks, request);
  const { actions = [], turn } = decision?.data ?? {};
  const { offer } = turn ?? {};

  const stopped = steps.filter((step) => action.stop.includes(step.taskId) && canBeStopped(step));
  const adds = actions.some(({ type }) => type === 'CREATE_TASK');
  const isLast =
    !adds && question === undefined && stepsAhead(steps, seen, action.stop).length === 0;
  const offersChange = offer?.actions.some((one) => requestChangedBy(state.tasks, one) === taskId);
  const offersWork = offer?.actions.some(({ type }) => type === 'CREATE_TASK');
  // With no step to keep waiting, the conclusion is not put off for a yes.
  const awaitsYes = offersChange && steps.some((one) => isUnstarted(one) && !stopped.includes(one));
  const asksAfterConclusion = isLast && !awaitsYes;

  const ended = emit('review.ended', {
    taskId,
    outcome: question !== undefined ? 'asked' : adds || offersWork ? 'replanned' : 'went_on',
    seen,
    isLast,
    awaitsYesUntil: awaitsYes ? toInstant(tick.now + AWAIT_YES_MS) : undefined,
    answer,
    offer: asksAfterConclusion ? offer?.question : undefined,
    lessons,
    told: actions.flatMap((one) =>
      one.type === 'SEND_MESSAGE' && typeof one.to === 'string' ? one.to : [],
    ),
  });
  const stops = stopped.flatMap((step) => {
    const reason = messages[locale.language].reasons.stopped({ what: shorten(step.title) });
    return finishTask(context, step, 'cancelled', reason);
  });
  const facts = [ended, ...stops];
  if (question !== undefined) facts.push(...ask(context, request, question));
  if (offer && !asksAfterConclusion) {
    const text = [...resultLines(context, request), offer.question].join('\n');
    facts.push(tell(context, request.requester, AWAITED_NOTICE, () => text));
  }
  return { facts, lines: [] };
}

function ask(context: ActionContext, request: Task, question: string): LogEvent[] {
  const asking = messages[context.locale.language].question({
    what: shorten(request.title),
    question,
  });
  return [
    ...splitOff(context, request).facts,
    moveTask(context, request, 'blocked', 'blocked', question),
    askRequester(context, request, () => [asking, ...resultLines(context, request)].join('\n')),
  ];
}

/** Whoever is asked to decide sees the results themselves, and not only a model's account. */
function resultLines({ state, locale }: ActionContext, request: Task): string[] {
  return stepsOf(state.tasks, request)
    .filter(endOf)
    .map((step) => stepLine(step, locale));
}
