import { decodeCommit, type Commit } from '@onduty/events';
import type { Entry } from './log.js';

const RECENT_COMMITS = 32;

/** Indexed by sequence, modulo its length. */
const recent: { entry: Entry; commit: Commit }[] = [];

/**
 * Decodes an entry. In one process the fold and the projector read each commit within moments of
 * each other, and the second is spared the work. So a reader must not change what it gets.
 */
export function commitIn(entry: Entry): Commit {
  const slot = entry.sequence % RECENT_COMMITS;
  const known = recent[slot];
  if (known?.entry.writer === entry.writer && known.entry.payload === entry.payload)
    return known.commit;
  const commit = decodeCommit(entry.payload, entry.writer);
  recent[slot] = { entry, commit };
  return commit;
}
