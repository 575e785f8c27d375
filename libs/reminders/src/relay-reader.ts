import type { Employee, Party } from '@onduty/kernel';
import { directParty } from '@onduty/people';
import type { Commitment } from './state.js';

/**
 * Who reads a colleague's own words about a relay. A task's result goes to where it was asked for.
 * Words about a reminder were said in private, so a group does not get them if it can be helped.
 */
export function readerOfAnswer(state: Employee, relay: Commitment): Party {
  const { requester = { recipient: relay.owner, address: relay.address }, taskId } = relay;
  if (taskId !== undefined || !requester.address.group) return requester;
  return directParty(state, requester.recipient.person) ?? requester;
}
