import type { Chase, Edit, Language, SaidTime } from '@onduty/events';
import type { When } from '@onduty/time';
import type { Colleague, Situation, Utterance } from '../turn.js';
import type { Phrase } from './phrase.js';

/** What the reading of a message depends on. */
export type Reader = Pick<Situation, 'employeeName' | 'hasModel' | 'colleagues'>;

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
  /** The keys of the people to be reminded, when that is not the speaker. */
  colleagues?: string[];
  /** "Now", which only a reminder for a colleague can be. */
  atOnce?: boolean;
}

export interface Change {
  kind: 'change';
  edit: Edit;
  target: Reference;
  /** The words answer a delivery ("snooze", "stop nagging"), so "that" is a delivered reminder. */
  answersDelivery: boolean;
  /** No reminder was named ("cancel the gym"), so it is a request only if one matches. */
  tentative: boolean;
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
  /** An answer, a part of a request, or something out of reach: only the dialogue can tell. */
  | { kind: 'fragment' };

export type Request<Kind extends Meaning = Meaning> = Kind & {
  phrase: Phrase;
  source: Utterance;
  /** Absent when the words do not tell. */
  language: Language | undefined;
};

export const THAT: Reference = { scope: 'one', positions: [], soonest: false, topic: [] };

export function isSpecific({ positions, soonest, time, topic, other = false }: Reference): boolean {
  return other || positions.length > 0 || soonest || time !== undefined || topic.length > 0;
}

/** Whether the words could as well be part of a reminder's description. */
export function isLoose(meaning: Meaning): boolean {
  if (meaning.kind === 'change') return meaning.tentative;
  return ['fragment', 'report', 'remind-another'].includes(meaning.kind);
}
