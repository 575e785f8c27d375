import type { Item, Language } from '@onduty/events';

/** It is shown to people, so it holds no secret, no URL and nothing of a response. */
export type Reason = Record<Language, string>;

export interface SourceContext {
  env: NodeJS.ProcessEnv;
  now: () => number;
  /** Ends the read. What was read by then is kept, where that leaves no gap. */
  signal: AbortSignal;
  /** That of the reasons in the answer. Absent, English. */
  language?: Language;
  /** The hosts that may be reached. It is given when the URL came from chat or a model. */
  allow?: readonly string[];
  /** The employee's own account, as values or as `${NAME}` references. */
  slack?: { botToken: string; apiUrl?: string };
  /** In place of the system's resolver. */
  resolve?: (hostname: string) => Promise<string[]>;
  /** In place of real waiting, when a source asks for a pause. */
  sleep?: (ms: number, signal: AbortSignal) => Promise<void>;
}

export interface Position {
  /** The bookmark, less the overlap. */
  since?: number;
  /** What the read that set the bookmark returned. */
  memo?: string;
}

export interface Found {
  /** Oldest first. */
  items: Item[];
  memo?: string;
  /** Why there is more to read. The bookmark may still move to the newest of `items`. */
  incomplete?: Reason;
}

export interface Failed {
  ok: false;
  reason: string;
  retryAfterMs?: number;
}

export type Reading = ({ ok: true; incomplete?: string } & Omit<Found, 'incomplete'>) | Failed;

export type Rechecked = Item | 'gone' | 'unconfirmed';

export interface Period {
  from: number;
  to: number;
  /** For times that name no zone, and for whole days. */
  zone: string;
}

export interface Meeting {
  /** Stable for one occurrence, also when it is moved. */
  id: string;
  title: string;
  startsAt: string;
  endsAt: string;
  allDay: boolean;
  location?: string;
  detail?: string;
}

export type Diary = { ok: true; meetings: Meeting[]; incomplete?: string } | Failed;
