import {
  firstThatFit,
  LookupFailed,
  proposedText,
  read,
  type Found,
  type Lookup,
  type LookupDefinition,
} from '@onduty/kernel';
import { isOutsideMemory, searchMemories } from '@onduty/memory';
import { attribution, viewerOfTurn } from '@onduty/people';
import { mostRelevant } from '@onduty/text';
import { z } from 'zod';
import type { HistoryMessage } from '../message.js';
import type { Search } from '../reads.js';
import { MAX_QUERY_CHARACTERS, searchFor } from '../search.js';
import { askedAt, filterOf, Narrowing, noteOn } from './filter.js';
import { showing, TEXT_CHARACTERS } from './shown.js';

const RESULTS = 10;
const MEMORIES_CHARACTERS = 2500;
const PASSAGE = /[^]{1,700}/gu;

const Fields = z.object({ query: proposedText(MAX_QUERY_CHARACTERS), ...Narrowing.shape });
type Fields = z.infer<typeof Fields>;

export const searchHistory: LookupDefinition<Fields> = {
  name: 'search_history',
  description: 'Find earlier messages and your memories, by their words.',
  schema: Fields,

  *run(context, { query, ...narrowing }): Lookup<Found> {
    const { state, trigger, tick } = context;
    const question = { words: query, askedAt: askedAt(context), zone: trigger.turn.speaker.zone };
    const search = searchFor(state, question, filterOf(context, narrowing), RESULTS);
    const recalled = searchMemories(state, viewerOfTurn(trigger.turn), query, tick.now);
    const memories = firstThatFit(
      recalled.map(({ memoryId: id, kind, text, person }) => {
        return { id, kind, text, from: attribution(state.config, { person }) };
      }),
      MEMORIES_CHARACTERS,
    );

    const { found, error } = yield* messagesFound(search, memories.length > 0);
    const { messages, ...shown } = showing(context, found, (text) => excerptOf(text, query));
    return {
      ...shown,
      data: {
        messages: error === undefined ? messages : { error },
        memories,
        note: noteOn(narrowing, messages),
      },
      isOutsideText:
        shown.isOutsideText || recalled.slice(0, memories.length).some(isOutsideMemory),
    };
  },
};

/** Memories need no Postgres, so they are still given while it is down. */
function* messagesFound(
  search: Search,
  hasMemories: boolean,
): Lookup<{ found: HistoryMessage[]; error?: string }> {
  try {
    return { found: yield* read('search', search) };
  } catch (error) {
    if (!hasMemories || !(error instanceof LookupFailed)) throw error;
    return { found: [], error: error.message };
  }
}

/** Of a long message, the part that the query is about. */
function excerptOf(text: string, query: string): string {
  if (text.length <= TEXT_CHARACTERS) return text;
  const passages = text.match(PASSAGE) ?? [];
  const pairs = passages.map((passage, index) => passage + (passages[index + 1] ?? ''));
  const [best = pairs[0] ?? ''] = mostRelevant(query, pairs, (pair) => pair, 1);
  return [text.startsWith(best) ? '' : '…', best, text.endsWith(best) ? '' : '…'].join('');
}
