import type { Action, Objection, RuleContext, Ruling } from '@onduty/kernel';
import { isSamePerson } from '@onduty/people';
import { definitionOf } from '../action-table.js';
import { approversToOffer, unintendedReaders } from './consent.js';

/** Why an action that the policy permits may not go ahead without its requester's yes. */
export function reasonToAsk(
  context: RuleContext,
  action: Action,
  ruling: Ruling,
): Objection | undefined {
  const readers = unintendedReaders(context, action, ruling);
  const asking = { readers, approvers: approversToOffer(context, action, ruling) };
  if (needsConfirmation(context, action, ruling)) return { rule: 'needs-confirmation', ...asking };
  return readers.length > 0 ? { rule: 'needs-consent', ...asking } : undefined;
}

/** Outside text can inform a turn, and never authorise one. */
export function needsConfirmation(context: RuleContext, action: Action, ruling: Ruling): boolean {
  const { by, turn } = context.decision.data;
  if (ruling.outcome === 'refused' || isConfirmedByApproval(context, ruling)) return false;
  const definition = definitionOf(action);
  if (by === 'model' && definition.isAlwaysConfirmed?.(context, action)) return true;
  if (wasPlanned(context, action)) return false;
  return turn?.outsideText === true && !definition.isHarmless?.(context, action);
}

/** Where a request's result goes was settled before any outside text was read. */
function wasPlanned({ state, decision }: RuleContext, action: Action): boolean {
  const { reportTo = [] } = state.tasks.all.get(decision.data.turn?.review ?? '') ?? {};
  return action.type === 'SEND_MESSAGE' && reportTo.some((key) => key === action.to);
}

/** An approval shows the same, and is enough if only the requester can give it, or nobody asked. */
function isConfirmedByApproval({ state, authority }: RuleContext, ruling: Ruling): boolean {
  if (ruling.outcome !== 'needs_approval') return false;
  const isRequester = (approver: string) => isSamePerson(state.config, authority.person, approver);
  return !authority.attended || ruling.approvers.every(isRequester);
}
