import type { Item } from '@onduty/kernel';
import type { Meeting } from './events.js';

export interface Position {
  /** The bookmark, less the overlap. */
  since?: number;
  /** What the read that set the bookmark returned. */
  memo?: string;
}

export interface ReadFailure {
  ok: false;
  reason: string;
  retryAfterMs?: number;
}

export type SourceReading =
  { ok: true; items: Item[]; memo?: string; incomplete?: string; unordered?: string } | ReadFailure;

export type Rechecked = Item | 'gone' | 'unconfirmed';

export interface Period {
  from: number;
  to: number;
  /** For times that name no zone, and for whole days. */
  zone: string;
}

export type Diary = { ok: true; meetings: Meeting[]; incomplete?: string } | ReadFailure;
