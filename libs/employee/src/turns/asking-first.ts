import { isAnswer, offerOf, saying, type Held } from '@onduty/delivery';
import {
  localeOf,
  type Action,
  type ApprovalView,
  type Decision,
  type Employee,
  type Turn,
} from '@onduty/kernel';
import { isBookkeeping } from '@onduty/language';
import { canSee, nameOf, viewerOfTurn } from '@onduty/people';
import { definitionOf, intentionOf } from '../action-table.js';
import { isAnswered, judge, type Refusal } from '../validator.js';
import type { DecisionData } from './trigger.js';

/** A chat would cut a longer one, and nobody can confirm what they are not shown. */
const LONGEST_QUESTION = 20_000;

/** The decision, with a question to its requester in place of what waits for their yes. */
export function askingFirst(state: Employee, decision: Decision, now: number): DecisionData {
  const { turn, actions } = decision.data;
  const { refusals } = judge(state, decision, now);
  const first = refusals.findIndex(({ readers }) => readers !== undefined);
  if (!turn || first < 0) return decision.data;

  // What was refused after them rests on them, and waits with them.
  const waiting = refusals.slice(first).filter(({ readers }) => readers ?? isAnswered(decision));
  const held = actions.flatMap((action, index) => {
    const refusal = waiting.find((one) => one.action === index);
    return refusal && !isAnswer(action) ? heldOver(state, turn, action, refusal, now) : [];
  });
  const offer = offerOf(state, turn, held);
  if (offer.question.length > LONGEST_QUESTION) return decision.data;

  const rest = actions.filter((action) => !offer.actions.includes(action));
  const kept = answerStands(state, decision, rest, now)
    ? rest
    : rest.filter((one) => !isAnswer(one));
  return {
    ...decision.data,
    // To ask for a confirmation is the runtime's doing, as it is to ask for an approval.
    decision: offer.isConfirmation ? decision.data.decision : 'ASK_HUMAN',
    // A review puts the question itself, since it may have to follow the conclusion.
    actions: turn.review === undefined ? [...kept, saying(offer.question)] : kept,
    turn: { ...turn, offer },
  };
}

/**
 * A model writes as if all of its plan were done. But planted text must not cost somebody the summary
 * that they asked for, so a reply stands if it is true without the rest.
 */
function answerStands(state: Employee, decision: Decision, rest: Action[], now: number): boolean {
  const { data } = decision;
  if (data.by !== 'model') return true;
  if (!data.turn?.outsideText || data.decision !== 'REPLY') return false;
  if (rest.some((one) => one.type === 'SEND_MESSAGE' && isBookkeeping(one.content))) return false;
  return judge(state, { ...decision, data: { ...data, actions: rest } }, now).refusals.length === 0;
}

function heldOver(
  state: Employee,
  turn: Turn,
  action: Action,
  { rule, readers = [], approvers = [] }: Refusal,
  now: number,
): Held {
  // A yes to some words is no yes to having them repeated.
  const repeats = action.type === 'CREATE_COMMITMENT' && (action.chase ?? action.recurrence);
  if (rule === 'needs-consent' && !repeats) return heldFor(state, action, readers, approvers);

  const locale = localeOf(turn.speaker, now);
  const definition = definitionOf(action);
  const view: ApprovalView = {
    state,
    requester: turn.speaker.person,
    locale,
    isVisible: (scope) => canSee(state, viewerOfTurn(turn), scope, now),
  };
  const details = definition.confirmation?.(view, action) ??
    definition.approval?.lines(view, action) ?? [intentionOf(action, locale.language)];
  return {
    action,
    details,
    readers: namesOf(state, readers),
    approvers: namesOf(state, approvers),
  };
}

export function heldFor(
  state: Employee,
  action: Action,
  readers: string[],
  approvers: string[] = [],
): Held {
  const words = definitionOf(action).words?.(state, action) ?? '';
  return { action, words, readers: namesOf(state, readers), approvers: namesOf(state, approvers) };
}

function namesOf({ config }: Employee, readers: string[]): string[] {
  return readers.map((reader) => nameOf(config, reader));
}
