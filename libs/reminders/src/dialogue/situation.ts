import { findParticipant } from '@onduty/conversations';
import {
  isSameConversation,
  type Address,
  type Employee,
  type Tick,
  type Recipient,
} from '@onduty/kernel';
import { colleaguesOf, isSamePerson, itineraryOf, personOf } from '@onduty/people';
import { titleOf } from '../conditions/describe.js';
import { messages } from '../messages/index.js';
import { awaitedAtOf } from '../state.js';
import { lastChangeOf } from '../undo/last-change.js';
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
    itinerary: address.group ? undefined : itineraryOf(state, speaker.person, tick.now),
    employeeName: state.config.name,
    group: address.group,
    dialogue: participant?.dialogue ?? emptyDialogue,
    dialogueAt: participant?.dialogueAt ?? 0,
    reminders: () => remindersVisible(state, address, speaker, tick.now),
    groups: () => (personOf(state.config, speaker.person) ? groupsOf(state) : []),
    colleagues: () => colleaguesOf(state.config, speaker.person),
    hasModel: state.config.model !== undefined,
  };
}

function groupsOf({ config }: Employee): string[] {
  return Object.entries(config.destinations).flatMap(([name, { group }]) => (group ? name : []));
}

function remindersVisible(
  state: Employee,
  address: Address,
  speaker: Recipient,
  now: number,
): Reminder[] {
  const { person, language } = speaker;
  const lastChange = lastChangeOf(state, { address, speaker }, now);
  return commitmentsVisible(state, { person, address }, now)
    .filter(({ kind }) => kind === 'reminder' || kind === 'relay' || kind === 'digest')
    .map((commitment) => {
      const { id, dueAt, status, recurrence, chase, told, owner } = commitment;
      const description = titleOf(commitment, language);
      const deliveredAt = told && isSameConversation(told.where, address) ? told.lastAt : undefined;
      const colleague = isSamePerson(state.config, person, owner.person)
        ? undefined
        : (owner.name ?? owner.person);
      const group =
        commitment.everyone && (commitment.destination ?? messages[language].group.everyone());
      const { act, before, isAheadOnly } = lastChange?.items.get(id) ?? {};
      const wasMoved = act === 'move' && !isAheadOnly && commitment.changeId === lastChange?.id;
      return {
        id,
        description,
        dueAt,
        status,
        recurrence,
        chase,
        deliveredAt,
        colleague: group ?? colleague,
        isForGroup: commitment.everyone,
        awaitedAt: awaitedAtOf(commitment),
        movedFrom:
          wasMoved && before?.recurrence
            ? { dueAt: before.dueAt, recurrence: before.recurrence }
            : undefined,
      };
    });
}
