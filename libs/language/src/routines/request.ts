import type { Language } from '@onduty/i18n';
import type { Schedule, When, WorkCalendar } from '@onduty/time';

export interface WishContext {
  now: number;
  zone: string;
  calendar?: WorkCalendar;
  /** Lets a message begin with it. */
  employeeName?: string;
  /** The routines that exist, so that "pause morning" needs no word such as "brief". */
  names?: string[];
}

/** What a message points at. */
export interface Places {
  urls: string[];
  /** As `owner/name`. A link to a repository is among the `urls`. */
  repos: string[];
  /** "This repo" or "this page": the place was named earlier. */
  refersBack: 'repo' | 'link' | false;
}

export type RepoPart = 'issues' | 'pulls' | 'runs' | 'releases' | 'commits';

export interface CreateRequest extends Places {
  kind: 'create';
  schedule: Schedule;
  about: 'tasks' | 'commitments' | 'spend' | 'this-group' | 'my-groups' | 'everything' | 'other';
  /** What is wanted of a repository. Empty if that is not said. */
  parts: RepoPart[];
  /** What is wanted, without the time. */
  words: string;
  /** It is a watch that keeps to some hours, so only news is wanted. */
  onlyNews: boolean;
}

export interface WatchRequest extends Places {
  kind: 'watch';
  everyMs?: number;
  until?: string;
  parts: RepoPart[];
  words: string;
}

export interface ControlRequest extends Places {
  kind: 'pause' | 'resume' | 'run' | 'dry_run' | 'history' | 'delete' | 'move';
  /** The time to which it is to move. */
  to?: When;
  /** As typed, and empty in "pause the routine". It may match no routine. */
  name: string;
  /** For "the morning brief", a brief and "morning". */
  describes?: { kind: 'brief' | 'watch'; subject: string };
}

export type Wish = CreateRequest | WatchRequest | ControlRequest | { kind: 'list' };
export type RoutineRequest = Wish & { language: Language };
