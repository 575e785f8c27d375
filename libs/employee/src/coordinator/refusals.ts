import { isAnswer } from '@onduty/delivery';
import type { Action, ActionContext } from '@onduty/kernel';
import { definitionOf } from '../action-table.js';
import { messages } from '../messages/index.js';
import { wordRefusal } from '../refusal-table.js';
import type { Refusal } from '../validator.js';

/** What the person hears of the actions that were refused, of all those that were proposed. */
export function refusalLines(
  context: ActionContext,
  actions: Action[],
  refusals: Refusal[],
): string[] {
  const say = messages[context.locale.language].refused;
  const isRequest = (action?: Action) => action !== undefined && !isAnswer(action);
  const requests = refusals.filter(({ action }) => isRequest(actions[action]));
  const goesOn = refusals.length < actions.length;
  const isOneReason = new Set(requests.map((one) => reasonFor(context, one))).size <= 1;
  if (!goesOn && isOneReason) {
    const [only] = [...requests, ...refusals].toSorted(causesFirst);
    return only ? [reasonFor(context, only)] : [];
  }

  const lines = requests
    .toSorted(causesFirst)
    .map((one) =>
      say.about({ what: subjectOf(context, actions[one.action]), why: reasonFor(context, one) }),
    );
  // A model's answer was kept back, and may have been to something else that they said.
  const isUnanswered = goesOn && requests.length < refusals.length;
  return [...new Set(lines), ...(isUnanswered ? [say.nothingElse()] : [])];
}

function causesFirst(one: Refusal, other: Refusal): number {
  return Number(one.rule === 'rests-on-refused') - Number(other.rule === 'rests-on-refused');
}

function reasonFor({ state, locale }: ActionContext, refusal: Refusal): string {
  return wordRefusal(state.config, refusal, locale.language);
}

function subjectOf(context: ActionContext, action: Action | undefined): string {
  return (
    (action && definitionOf(action).label?.(context, action)) ??
    messages[context.locale.language].label()
  );
}
