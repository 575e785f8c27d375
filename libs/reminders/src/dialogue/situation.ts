import { findParticipant } from '@onduty/conversations';
import {
  isSameConversation,
  type Address,
  type Employee,
  type Tick,
  type Recipient,
} from '@onduty/kernel';
import { isSamePerson } from '@onduty/people';
import { titleOf } from '../conditions/describe.js';
import { commitmentsVisible } from '../visibility.js';
import { emptyDialogue } from './state.js';
import type { Reminder, Situation } from './turn.js';

export function situationOf(
  state: Employee,
  address: Address,
  speaker: Recipient,
  tick: Tick,
): Situation {
  const participant = findParticipant(state, address, speaker.person);
  return {
    ...tick,
    zone: speaker.zone,
    language: speaker.language,
    calendar: state.config.calendar,
    employeeName: state.config.name,
    group: address.group,
    dialogue: participant?.dialogue ?? emptyDialogue,
    dialogueAt: participant?.dialogueAt ?? 0,
    reminders: () => remindersVisible(state, address, speaker, tick.now),
    colleagues: () => colleaguesOf(state, speaker.person),
    hasModel: state.config.model !== undefined,
  };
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

function remindersVisible(
  state: Employee,
  address: Address,
  { person, language }: Recipient,
  now: number,
): Reminder[] {
  return commitmentsVisible(state, { person, address }, now)
    .filter(({ kind }) => kind === 'reminder' || kind === 'relay' || kind === 'digest')
    .map((commitment) => {
      const { id, dueAt, status, recurrence, chase, told, owner } = commitment;
      const description = titleOf(commitment, language);
      const deliveredAt = told && isSameConversation(told.where, address) ? told.lastAt : undefined;
      const colleague = isSamePerson(state.config, person, owner.person)
        ? undefined
        : (owner.name ?? owner.person);
      return { id, description, dueAt, status, recurrence, chase, deliveredAt, colleague };
    });
}
