import { followUpApproval } from '@onduty/approvals';
import { tailOf, type Line } from '@onduty/conversations';
import {
  allow,
  freeText,
  hasFired,
  id,
  mustGet,
  refuse,
  type ActionContext,
  type ActionDefinition,
  type Employee,
  type LogEvent,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { hasOutsideWords } from '@onduty/people';
import { endQuestion } from '@onduty/questions';
import { bearsOn, isQuotedFrom } from '@onduty/text';
import { z } from 'zod';
import { followUpConditional, needsCheck } from '../conditions/firing.js';
import { followUpDigest, followUpQuestion } from '../digests/firing.js';
import { followUpReminder } from '../firing.js';
import { messages } from '../messages/index.js';
import { lapsePromise, wakePromise, type Upshot } from '../promises.js';
import { touchesOthers, type Commitment } from '../state.js';

/** Does what a fired timer was set for. After a model's look, perhaps in other words or not at all. */
const FollowUp = z.object({
  type: z.literal('FOLLOW_UP'),
  timerId: id,
  reword: freeText.optional(),
  drop: z.literal(true).optional(),
  /** A model has found that its condition holds. */
  holds: z.literal(true).optional(),
  /** `reword` may have come from outside text. */
  outsideText: z.literal(true).optional(),
});
type FollowUp = z.infer<typeof FollowUp>;

export const followUpTimer: ActionDefinition<FollowUp> = {
  schema: FollowUp,
  intention: (language) => messages[language].intentions.followUp(),
  authorize,
  // It depends on what the other actions come to, so the verdict calls `followUp` after them.
  execute: () => ({ facts: [], lines: [] }),

  subjects: (state, action) => [subjectOf(state, action)],
  // To look, and then perhaps stay quiet, is what was asked for.
  isHarmless: ({ state }, { timerId, drop }) => !drop || isBeingChecked(state, timerId),
  isSelfContained(state, action) {
    const subject = subjectOf(state, action);
    if (touchesOthers(state.commitments, subject)) return false;
    return !state.approvals.all.has(subject) && !state.questions.has(subject);
  },
};

function subjectOf({ timers }: Employee, { timerId }: FollowUp): string {
  return timers.all.get(timerId)?.subjectId ?? timerId;
}

function authorize(context: RuleContext, action: FollowUp): Ruling {
  const { state, decision } = context;
  if (decision.origin.kind !== 'timer' || !hasFired(state, action.timerId)) {
    return refuse('timer-superseded');
  }
  const { reword, drop } = action;
  const subject = state.commitments.all.get(state.timers.all.get(action.timerId)?.subjectId ?? '');
  const mayDiffer = () =>
    isBeingChecked(state, action.timerId) || ownerHasSpoken(state, action.timerId);
  if (drop && !mayDiffer()) return refuse('cannot-drop');
  const strays = reword !== undefined && !isQuotedFrom(subject?.description ?? '', reword);
  if (strays && !mayDiffer()) return refuse('off-the-point');
  const dishonesty =
    reword && context.ports.dishonestyIn(context, reword, { promises: false, claimsDone: false });
  return dishonesty ? refuse(dishonesty) : allow('own-timer');
}

function isBeingChecked({ timers, commitments }: Employee, timerId: string): boolean {
  const timer = timers.all.get(timerId);
  const commitment = timer?.purpose === 'due' ? commitments.all.get(timer.subjectId) : undefined;
  return commitment !== undefined && needsCheck(commitment);
}

/** Only its owner's own words can bring a note that does not quote a reminder, or cost it its life. */
function ownerHasSpoken(state: Employee, timerId: string): boolean {
  const timer = state.timers.all.get(timerId);
  const commitment = timer?.purpose === 'due' && state.commitments.all.get(timer.subjectId);
  if (!commitment || commitment.kind !== 'reminder') return false;
  return remarksOn(state, commitment).some(({ person }) => person === commitment.owner.person);
}

/** What people have said in its conversation since it was scheduled that bears on it. */
export function remarksOn(state: Employee, commitment: Commitment): Line[] {
  // A group gets the words that were asked for, or approved.
  if (commitment.everyone) return [];
  const tail = tailOf(state, commitment.address);
  return tail
    .filter(
      ({ person, handledByRules, at, text }) =>
        person !== undefined &&
        !handledByRules &&
        at > commitment.scheduledAt &&
        bearsOn(text, commitment.description),
    )
    .filter((line) => !hasOutsideWords(state, line, commitment.owner.person));
}

/** The facts that follow from a timer that fired and is still wanted. */
export function followUp(
  asItIs: ActionContext,
  { timerId, reword, drop, holds, outsideText }: FollowUp,
  { upshot, reason }: { upshot: (promise: Commitment) => Upshot; reason?: string },
): LogEvent[] {
  const { timers, approvals, questions, commitments } = asItIs.state;
  const timer = mustGet(timers.all, timerId, 'timer');
  const context = noEarlierThan(timer.dueAt, asItIs);
  const approval = approvals.all.get(timer.subjectId);
  if (approval) return followUpApproval(context, approval, timer);
  const question = questions.get(timer.subjectId);
  if (question) return endQuestion(context, question, { status: 'expired' });

  const commitment = mustGet(commitments.all, timer.subjectId, 'commitment');
  if (commitment.kind === 'digest') return followUpDigest(context, commitment, timer);
  if (commitment.digestId !== undefined) return followUpQuestion(context, commitment, timer);
  if (commitment.kind === 'reminder' || commitment.kind === 'relay') {
    const judgement = { reword, drop, holds, outsideText, reason };
    const firing = { context, timer, commitment, judgement };
    const condition = timer.purpose === 'due' ? commitment.condition : undefined;
    return condition ? followUpConditional(firing, condition) : followUpReminder(firing);
  }
  if (commitment.kind === 'look')
    return [context.emit('commitment.cancelled', { commitmentId: commitment.id, reason })];
  return timer.purpose === 'due'
    ? wakePromise(context, commitment, upshot(commitment))
    : lapsePromise(context, commitment);
}

/** The scheduler's clock may be ahead of ours, and a timer set by ours would then fire again at once. */
function noEarlierThan(dueAt: number, context: ActionContext): ActionContext {
  return { ...context, tick: { ...context.tick, now: Math.max(context.tick.now, dueAt) } };
}
