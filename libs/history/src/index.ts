import type { LookupDefinition } from '@onduty/kernel';
import { readHistory } from './lookups/read-history.js';
import { searchHistory } from './lookups/search-history.js';
import './reads.js';

export const HISTORY_LOOKUPS: LookupDefinition[] = [searchHistory, readHistory];

export { earlierFile } from './lookups/files.js';
export {
  nameOfFile,
  receivedMessage,
  termsOfMessage,
  type HistoryMessage,
  type HistoryScope,
} from './message.js';
export {
  compareCursors,
  INDEX_BUDGET,
  NEIGHBOURS,
  Ranking,
  selectiveSets,
  type Candidate,
  type Passage,
  type Sample,
} from './rank.js';
export type { Cursor, Filter, PlacedMessage, Search, Stretch } from './reads.js';
export { MAX_QUERY_CHARACTERS, searchFor } from './search.js';
export { senderName } from './sender.js';
export {
  addressCalled,
  addressNow,
  canRead,
  conversationName,
  destinationNameOf,
  isIn,
} from './visibility.js';
