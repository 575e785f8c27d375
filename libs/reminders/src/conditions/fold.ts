import {
  isHired,
  isSameConversation,
  type Employee,
  type EmployeeState,
  type LogEvent,
  type Party,
  type Received,
} from '@onduty/kernel';
import { canSee, viewerOfParty } from '@onduty/people';
import { bearsOn } from '@onduty/text';
import { commitmentsOf, HEARD, type Commitment } from '../state.js';

type FollowUp = Commitment & { requester: Party };

/**
 * Notes what has come from a colleague who is to be chased unless they answer. Only what the
 * requester could read counts, and none of its words are kept.
 */
export function noteReplies(state: EmployeeState, event: LogEvent): void {
  if (event.origin.kind !== 'person' || !isHired(state)) return;
  const { person } = event.origin;
  switch (event.type) {
    case 'message.received':
      if (event.data.address.group) noteTalk(state, person, event);
      return;
    case 'message.queued': {
      const { kind, recipient, text } = event.data;
      if (kind === 'notice') notePassedOn(state, person, recipient.person, text);
      return;
    }
    case 'commitment.answered':
    case 'commitment.acknowledged': {
      const relay = state.commitments.all.get(event.data.commitmentId);
      if (relay?.requester)
        notePassedOn(state, person, relay.requester.recipient.person, relay.description);
      return;
    }
    default:
      return;
  }
}

function awaiting({ commitments }: Employee, colleague: string): FollowUp[] {
  return commitmentsOf(commitments, [colleague]).filter(
    (one): one is FollowUp =>
      one.condition?.kind === 'unanswered' &&
      one.owner.person === colleague &&
      one.requester !== undefined,
  );
}

function notePassedOn(state: Employee, colleague: string, reader: string, words: string): void {
  for (const followUp of awaiting(state, colleague)) {
    const { requester, description } = followUp;
    if (requester.recipient.person !== reader) continue;
    if (description === '' || bearsOn(words, description)) followUp.answered = true;
    else hear(followUp, 'here');
  }
}

function noteTalk(state: Employee, colleague: string, { data, at }: Received): void {
  const scope = { people: [colleague], address: data.address };
  for (const followUp of awaiting(state, colleague)) {
    const { requester, description } = followUp;
    if (isSameConversation(requester.address, data.address))
      hear(followUp, bearsOn(data.text, description) ? 'on-topic' : 'here');
    else if (canSee(state, viewerOfParty(requester), scope, Date.parse(at)))
      hear(followUp, 'elsewhere');
  }
}

function hear(followUp: FollowUp, heard: (typeof HEARD)[number]): void {
  if (HEARD.indexOf(heard) >= HEARD.indexOf(followUp.heard ?? heard)) followUp.heard = heard;
}
