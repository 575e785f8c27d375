import type { Language } from '@onduty/i18n';
import type { Recurrence, WorkCalendar } from '@onduty/time';
import type { Colleague } from '../requests/utterance.js';

export interface ColleagueContext {
  now: number;
  zone: string;
  calendar?: WorkCalendar;
  colleagues: () => Colleague[];
}

/** For each name, everyone who goes by it. Empty for "him", "her" or "everybody". */
export type Named = Colleague[][];

export interface Deadline {
  dueAt: number;
  recurrence?: Recurrence;
}

export type ColleagueWish =
  /** Unless `isCertain`, some of the words may have been meant for the employee. */
  | { kind: 'tell'; who: Named; words: string; isCertain: boolean }
  /** `to` is there if it is said where the digest goes, other than "here". */
  | { kind: 'collect'; who: Named; subject: string; deadline?: Deadline; to?: 'me' | 'group' }
  | { kind: 'chase'; who: Named; subject?: string; deadline: Deadline }
  | { kind: 'remind-if'; condition: string; deadline: Deadline }
  /** Without a link, it is "this". */
  | { kind: 'await-merge'; link?: string };

export type ColleagueRequest = ColleagueWish & { language: Language };
