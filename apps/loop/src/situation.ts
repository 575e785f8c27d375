import {
  emptyDialogue,
  identitiesOf,
  personOf,
  type Address,
  type Moment,
  type Recipient,
} from '@onduty/events';
import type { Reminder, Situation } from '@onduty/language';
import { commitmentsOf, conversationKey, type Employee, type Received } from '@onduty/state';

/** Who wrote a message, with the language in which they last spoke here. */
export function speakerOf(state: Employee, { data }: Received, person: string): Recipient {
  const listed = personOf(state.config, person);
  const participant = participantIn(state, data.address, person);
  return {
    person,
    name: listed?.name ?? data.sender.name ?? data.sender.id,
    language: participant?.language ?? listed?.language ?? 'en',
    zone: listed?.timezone ?? data.sender.timezone ?? state.config.timezone,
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
    employeeName: state.config.name,
    group: address.group,
    dialogue: participant?.dialogue ?? emptyDialogue,
    dialogueAt: participant?.dialogueAt ?? 0,
    reminders: () => remindersVisible(state, address, speaker.person),
  };
}

function participantIn(state: Employee, address: Address, person: string) {
  return state.conversations.get(conversationKey(address))?.participants.get(person);
}

/** A group hears only of the reminders that were made in it. */
function remindersVisible(state: Employee, address: Address, person: string): Reminder[] {
  const key = conversationKey(address);
  return commitmentsOf(state.commitments, identitiesOf(state.config, person)).flatMap(
    ({ id, description, dueAt, status, recurrence, chase, told, address: madeIn }) => {
      const here = conversationKey(madeIn) === key;
      if (address.group && !here) return [];
      const deliveredAt = here ? told?.lastAt : undefined;
      return { id, description, dueAt, status, recurrence, chase, deliveredAt };
    },
  );
}
