import {
  emptyDialogue,
  identitiesOf,
  personOf,
  type Address,
  type Moment,
  type Recipient,
} from '@onduty/events';
import type { Reminder, Situation } from '@onduty/language';
import { isSameConversation, isSamePerson } from '@onduty/policy';
import {
  commitmentsOf,
  conversationKey,
  type Commitment,
  type Employee,
  type Received,
} from '@onduty/state';

/** Who wrote a message, with the language in which they last spoke here. */
export function speakerOf(state: Employee, { data }: Received, person: string): Recipient {
  const listed = personOf(state.config, person);
  const participant = participantIn(state, data.address, person);
  const profile = state.people.profiles.get(person);
  return {
    person,
    name: listed?.name ?? data.sender.name ?? profile?.name ?? data.sender.id,
    language: participant?.language ?? listed?.language ?? 'en',
    zone: listed?.timezone ?? data.sender.timezone ?? profile?.timezone ?? state.config.timezone,
  };
}

export function situationOf(
  state: Employee,
  address: Address,
  speaker: Recipient,
  moment: Moment,
): Situation {
  const participant = participantIn(state, address, speaker.person);
  return {
    ...moment,
    zone: speaker.zone,
    language: speaker.language,
    calendar: state.config.calendar,
    employeeName: state.config.name,
    group: address.group,
    dialogue: participant?.dialogue ?? emptyDialogue,
    dialogueAt: participant?.dialogueAt ?? 0,
    reminders: () => remindersVisible(state, address, speaker.person),
    colleagues: () => colleaguesOf(state, speaker.person),
    hasModel: state.config.model !== undefined,
  };
}

export function participantIn(state: Employee, address: Address, person: string) {
  return state.conversations.get(conversationKey(address))?.participants.get(person);
}

function colleaguesOf(state: Employee, speaker: string) {
  return Object.entries(state.config.people)
    .filter(([key]) => key !== speaker)
    .map(([key, { name, aliases, channels }]) => ({
      key,
      // A mention on Slack comes as an id.
      names: [key, ...(name ? [name] : []), ...aliases, ...Object.values(channels)],
    }));
}

/** A group hears only of what was asked for in it. */
export function commitmentsVisible(
  state: Employee,
  address: Address,
  person: string,
): Commitment[] {
  return commitmentsOf(state.commitments, identitiesOf(state.config, person)).filter(
    (commitment) => !address.group || isSameConversation(askedIn(commitment), address),
  );
}

function askedIn({ requester, address }: Commitment): Address {
  return requester?.address ?? address;
}

function remindersVisible(state: Employee, address: Address, person: string): Reminder[] {
  return commitmentsVisible(state, address, person)
    .filter(({ kind }) => kind === 'reminder' || kind === 'relay')
    .map((commitment) => {
      const { id, description, dueAt, status, recurrence, chase, told, owner } = commitment;
      const deliveredAt = told && isSameConversation(told.where, address) ? told.lastAt : undefined;
      const colleague = isSamePerson(state.config, person, owner.person)
        ? undefined
        : (owner.name ?? owner.person);
      return { id, description, dueAt, status, recurrence, chase, deliveredAt, colleague };
    });
}
