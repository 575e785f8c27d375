import type { Action, ActionOf, Address } from '@onduty/events';
import { claimsWorkDone, promisesToReturn } from '@onduty/speech';
import { commitmentsOf, partiesTo } from '@onduty/state';
import { destinationOf, isAmong, isSameConversation, isSamePerson } from '../people.js';
import { allow, ask, refuse, type Case, type RefusalRule, type Ruling } from '../ruling.js';
import { approversFor } from './approvers.js';

type Send = ActionOf<'SEND_MESSAGE'>;

export function ruleOnMessage(matter: Case, action: Send): Ruling {
  const { state, decision, authority } = matter;
  const { turn } = decision.data;
  if (!turn) return refuse('needs-a-person');
  const dishonesty = action.model && dishonestyIn(matter, action.content, action.model);
  if (dishonesty) return refuse(dishonesty);

  const { to } = action;
  if (to === undefined) return allow('same-conversation');
  const address = destinationOf(state, to, turn.speaker)?.address;
  if (!address) return refuse('unknown-destination');
  if (isSameConversation(address, turn.address)) return allow('same-conversation');
  const source = sourceOf(matter, action.model?.cites);
  if (source && isSameConversation(address, source)) return allow('source-conversation');

  const grant = Object.entries(state.config.grants).find(
    ([, { who, destinations }]) =>
      typeof to === 'string' &&
      destinations.includes(to) &&
      isAmong(state.config, authority.person, who),
  );
  return grant ? allow(`grant:${grant[0]}`) : ask('other-destination', approversFor(matter));
}

/** The conversation that one of the person's own commitments or tasks came from. */
function sourceOf({ state, authority }: Case, id: string | undefined): Address | undefined {
  if (id === undefined) return undefined;
  const commitment = state.commitments.all.get(id);
  const asker = commitment
    ? (commitment.requester ?? { recipient: commitment.owner, address: commitment.address })
    : state.tasks.all.get(id)?.requester;
  const theirs = asker && isSamePerson(state.config, authority.person, asker.recipient.person);
  return theirs ? asker.address : undefined;
}

/** The model's own word for what a message does is believed only when it is against the message. */
export function dishonestyIn(
  matter: Case,
  text: string,
  { promises, claimsDone, cites }: NonNullable<Send['model']>,
): RefusalRule | undefined {
  if ((promises || promisesToReturn(text)) && !isBacked(matter, cites)) return 'empty-promise';
  if ((claimsDone || claimsWorkDone(text)) && !isProven(matter, cites)) return 'unproven-claim';
  return undefined;
}

/** Whether something will bring the employee back: made now, named, or open in this conversation. */
function isBacked({ state, decision, authority }: Case, cites: string | undefined): boolean {
  const { actions, turn } = decision.data;
  if (actions.some(bringsItBack)) return true;
  const { person } = authority;
  if (!turn || person === undefined) return false;

  const spent = actions.flatMap((action) => {
    if (action.type === 'FOLLOW_UP') return state.timers.all.get(action.timerId)?.subjectId ?? [];
    return action.type === 'UPDATE_COMMITMENT' ? action.commitmentId : [];
  });
  const owed = commitmentsOf(state.commitments, [person]).some((commitment) => {
    if (commitment.status !== 'pending' || spent.includes(commitment.id)) return false;
    const own =
      commitment.kind === 'promise' && isSameConversation(commitment.address, turn.address);
    return cites === undefined
      ? own
      : cites === commitment.id && partiesTo(commitment).includes(person);
  });
  const working = [...state.tasks.open].some(({ taskId, requester }) =>
    cites === undefined ? isSameConversation(requester.address, turn.address) : cites === taskId,
  );
  const waiting = [...state.approvals.pending].some(
    ({ requester }) => requester && isSameConversation(requester.address, turn.address),
  );
  return owed || working || waiting;
}

function bringsItBack(action: Action): boolean {
  if (action.type === 'UPDATE_COMMITMENT') {
    return ['move', 'snooze', 'chase'].includes(action.change.kind);
  }
  if (action.type === 'UPDATE_TASK') return action.change.kind !== 'cancel';
  return ['CREATE_COMMITMENT', 'CREATE_TASK', 'REQUEST_APPROVAL'].includes(action.type);
}

function isProven({ state }: Case, cites: string | undefined): boolean {
  return cites !== undefined && state.tasks.all.get(cites)?.status === 'completed';
}
