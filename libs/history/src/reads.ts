import type { Period } from '@onduty/time';
import type { HistoryMessage, HistoryScope } from './message.js';

/** Which messages count. No other has any bearing on a result. */
export interface Filter {
  includes: (scope: HistoryScope) => boolean;
  /** By when they were sent. */
  period?: Partial<Period>;
  receivedSince?: number;
  /** By the ids of their events. */
  except?: string[];
}

export interface Search {
  filter: Filter;
  terms: string[];
  /** The people and the time that the words name. They lift a message, and rule out none. */
  named: { terms: string[]; isSpeaker: (scope: HistoryScope) => boolean; period?: Period };
  limit: number;
}

/** Where a message stands among all: when it was sent, and its place in the log. */
export type Cursor = [sentAt: number, sequence: number, position: number];

export interface Stretch {
  filter: Filter;
  /** The end from which it is read. */
  first: 'oldest' | 'newest';
  beyond?: Cursor;
  limit: number;
}

export interface PlacedMessage extends HistoryMessage {
  cursor: Cursor;
}

declare module '@onduty/kernel' {
  interface Reads {
    /** Best first. */
    search: { query: Search; result: HistoryMessage[] };
    /** In the order in which it is read. */
    stretch: { query: Stretch; result: PlacedMessage[] };
  }
}
