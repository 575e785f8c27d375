import type { Language } from '@onduty/i18n';
import type { Action, DecisionKind } from '@onduty/kernel';
import type { Chase, Reader } from '@onduty/language';
import type { Itinerary, Recurrence, WorkCalendar } from '@onduty/time';
import type { Dialogue } from './state.js';

export interface Reminder {
  id: string;
  description: string;
  /** For a repeating reminder, which stays pending, the next occurrence. */
  dueAt: number;
  status: 'pending' | 'triggered' | 'overdue';
  recurrence?: Recurrence;
  chase?: Chase;
  /** Set while a delivery in this conversation awaits an answer. */
  deliveredAt?: number;
  /** When the occurrence of a repeat that awaits an answer fell due. */
  awaitedAt?: number;
  /** The schedule of a repeat that the speaker's last message moved as a whole. */
  movedFrom?: { dueAt: number; recurrence: Recurrence };
  /** The name of the person or the group that is being reminded, when the speaker only asked for it. */
  colleague?: string;
  isForGroup?: true;
}

export interface Situation extends Reader {
  now: number;
  zone: string;
  /** Which days are workdays. Without it, Monday to Friday. */
  calendar?: WorkCalendar;
  itinerary?: Itinerary;
  group: boolean;
  /** Used when the words do not tell: a bare "3", or "ok". */
  language: Language;
  /** As the last turn with this person here left it. */
  dialogue: Dialogue;
  /** When that was, or 0 for never. */
  dialogueAt: number;
  /** The person's own. Not called for a plain create. */
  reminders: () => Reminder[];
  newId: () => string;
}

export interface Answer {
  /** Of the first real request, whether or not it could be carried out. */
  intent: string;
  decision: DecisionKind;
  /** A fixed phrase, without the person's words. */
  reason: string;
  actions: Action[];
  language: Language;
  dialogue: Dialogue;
  /** With a model: something addressed to the employee was left for it to answer. */
  leftOver?: boolean;
}
