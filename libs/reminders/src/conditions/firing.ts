import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import { recipientName, type LogEvent } from '@onduty/kernel';
import { shorten } from '@onduty/text';
import type { Condition } from '../events.js';
import { followUpReminder, type Firing } from '../firing.js';
import { messages } from '../messages/index.js';
import { commitmentsOf, type Commitment } from '../state.js';

/** Whether the state leaves its condition open, so that a model should look. */
export function needsCheck({ condition, answered, heard }: Commitment): boolean {
  if (condition?.kind === 'unanswered') return !answered && heard !== undefined;
  return condition !== undefined;
}

/** The state decides where it can, then a model. What neither can decide is said to the requester. */
export function followUpConditional(firing: Firing, condition: Condition): LogEvent[] {
  const { commitment, judgement } = firing;
  const holds = holdsAt(firing, condition);
  // A model's reason may rest on what the colleague could not see.
  const dropped = (reason: string) =>
    followUpReminder({ ...firing, judgement: { drop: true, reason } });
  if (holds === false) return dropped('its condition did not hold');

  if (!commitment.requester && condition.kind === 'stated') {
    const say = messages[commitment.owner.language].condition;
    const reword = judgement.reword ?? say[holds ? 'holds' : 'unchecked']({ if: condition.words });
    return followUpReminder({ ...firing, judgement: { ...judgement, reword } });
  }
  return holds
    ? [...replaceEarlier(firing), ...followUpReminder(firing)]
    : [...dropped('its condition could not be checked'), ...leaveToRequester(firing, condition)];
}

function holdsAt({ commitment, judgement }: Firing, { kind }: Condition): boolean | undefined {
  if (judgement.drop || (kind === 'unanswered' && commitment.answered)) return false;
  if (judgement.holds) return true;
  if (kind === 'stated' || commitment.heard === 'here') return undefined;
  return commitment.heard !== 'on-topic';
}

/** With two requests for the same thing open, an answer could not be told to belong to either. */
function replaceEarlier({ context: { state, emit }, commitment }: Firing): LogEvent[] {
  const { owner, requester, description } = commitment;
  return commitmentsOf(state.commitments, [owner.person])
    .filter(
      (one) =>
        one.status !== 'pending' &&
        (one.taskId ?? one.digestId) === undefined &&
        one.description === description &&
        one.owner.person === owner.person &&
        one.requester?.recipient.person === requester?.recipient.person,
    )
    .flatMap((earlier) => [
      ...withdraw(emit, undelivered(state, earlier)),
      emit('commitment.cancelled', {
        commitmentId: earlier.id,
        reason: 'a new commitment took its place',
      }),
    ]);
}

function leaveToRequester({ context, commitment }: Firing, condition: Condition): LogEvent[] {
  const { requester, owner, description } = commitment;
  if (!requester) return [];
  const about = { colleague: recipientName(owner), what: shorten(description) };
  return [
    tell(context, requester, AWAITED_NOTICE, ({ language }) => {
      const say = messages[language].condition;
      return condition.kind === 'stated'
        ? say.notSent({ ...about, if: condition.words })
        : say.mayHaveAnswered(about);
    }),
  ];
}
