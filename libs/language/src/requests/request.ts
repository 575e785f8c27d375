import type { Language } from '@onduty/i18n';
import type { When } from '@onduty/time';
import type { Chase, Edit, SaidTime } from './edits.js';
import type { Phrase } from './phrase.js';
import type { Colleague, Utterance } from './utterance.js';

/** What the reading of a message depends on. */
export interface Reader {
  employeeName: string;
  /** A model can answer what the rules cannot, so the rules say nothing about that. */
  hasModel?: boolean;
  /** The other people who can be reminded. Not called for a plain create. */
  colleagues?: () => Colleague[];
  /** It was said in a group. */
  group?: boolean;
  /** The names of the groups that can be reminded from elsewhere. */
  groups?: () => string[];
}

export interface Time {
  when: When;
  said: SaidTime;
}

/** Which reminders are meant. With no position, time or topic, it is "that". */
export interface Reference {
  /** `all` of those that match, or `those` just spoken of. */
  scope: 'one' | 'those' | 'all';
  /** In the last numbered list: 1 is the first, -1 the last. */
  positions: number[];
  soonest: boolean;
  time?: Time;
  topic: string[];
  /** "All but the gym one". */
  except?: Reference;
  /** "The other one": not the one just spoken of. */
  other?: boolean;
}

export interface Create {
  kind: 'create';
  description: string;
  /** Each refines the ones before it. */
  times: Time[];
  chase?: Chase;
  /** It was asked for on a condition or at a place. */
  conditional: boolean;
  /** Whether it may mean the reminder just delivered: "remind me again", "remind me at 5". */
  again: 'said' | 'possible' | 'no';
  /** The description is only a remark that led up to the request: "no answer, remind me again". */
  afterRemark: boolean;
  /** It may replace the time just given: "actually, remind me at 4". */
  corrects: boolean;
  /** The keys of the people to be reminded, or one `groupKey`, when that is not the speaker. */
  colleagues?: string[];
  /** "Now", which only a reminder for a colleague can be. */
  atOnce?: boolean;
  /** Words that nothing accounts for. With them, nothing is set. */
  unread?: string;
}

export interface Change {
  kind: 'change';
  edit: Edit;
  target: Reference;
  /** The words answer a delivery ("snooze", "stop nagging"), so "that" is a delivered reminder. */
  answersDelivery: boolean;
  /** No reminder was named ("cancel the gym"), so it is a request only if one matches. */
  tentative: boolean;
  /** "Skip": of a repeat, it cancels only some days. */
  skips?: true;
  /** "Just this once", "tomorrow's": of a repeat, it leaves the rest. */
  once?: true;
  /** "Next time", as opposed to the one that has just come. */
  isNext?: true;
}

export type Remark =
  | 'yes'
  | 'no'
  | 'ok'
  | 'not-yet'
  | 'never-mind'
  | 'greeting'
  | 'thanks'
  | 'help'
  | 'leave-alone'
  | 'remind-another'
  | 'on-condition'
  | 'too-many';

export type Meaning =
  | Create
  | Change
  | { kind: 'list'; filter: Reference }
  /** "I called Sam": it acknowledges a reminder with those words, if there is one. */
  | { kind: 'report'; topic: string[] }
  /** A colleague is to be reminded, and several go by that name. */
  | { kind: 'namesakes'; namesakes: Colleague[] }
  | { kind: Remark }
  /** A whole message, of which these words were not understood. */
  | { kind: 'unread'; words: string; wantsReminder: boolean }
  /** An answer, a part of a request, or something out of reach: only the dialogue can tell. */
  | { kind: 'fragment' };

export type ReminderRequest<Kind extends Meaning = Meaning> = Kind & {
  phrase: Phrase;
  source: Utterance;
  /** Absent when the words do not tell. */
  language: Language | undefined;
};

export const THAT: Reference = { scope: 'one', positions: [], soonest: false, topic: [] };

/** An edit of the reminder that was just spoken of. */
export function changeThat(edit: Edit): Change {
  return { kind: 'change', edit, target: THAT, answersDelivery: false, tentative: false };
}

export function isSpecific({ positions, soonest, time, topic, other = false }: Reference): boolean {
  return other || positions.length > 0 || soonest || time !== undefined || topic.length > 0;
}

/** Whether the words could as well be part of a reminder's description. */
export function isLoose(meaning: Meaning): boolean {
  if (meaning.kind === 'change') return meaning.tentative;
  return ['fragment', 'report', 'remind-another'].includes(meaning.kind);
}

/** What sets a piece of a message off from the one before. */
export type Link = 'stop' | 'conjunction' | 'comma';

/** An `aside` is ignored. An object rewrites the last request, and the next one if that remains. */
export type Relation =
  'separate' | 'continues' | 'aside' | { last: ReminderRequest; next?: ReminderRequest };
