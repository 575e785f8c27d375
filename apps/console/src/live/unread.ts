import { keptFor, type Reader } from '../session/kept.js';

/** The chat shows no more than these. */
const MOST_COUNTED = 100;
const NONE: string[] = [];

/** The ids of the lines that were delivered to this browser, and have not been seen in the chat. */
export function unreadOf(reader: Reader) {
  return keptFor(reader, 'unread', NONE, localStorage);
}

export function markUnread(reader: Reader, id: string): void {
  const unread = unreadOf(reader);
  if (!unread.get().includes(id)) unread.set([...unread.get(), id].slice(-MOST_COUNTED));
}

export function markAllRead(reader: Reader): void {
  unreadOf(reader).set(NONE);
}
