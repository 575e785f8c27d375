import {
  LookupFailed,
  proposedName,
  read,
  type Found,
  type Lookup,
  type LookupDefinition,
} from '@onduty/kernel';
import { clip } from '@onduty/text';
import { z } from 'zod';
import type { Cursor } from '../reads.js';
import { filterOf, Narrowing, noteOn } from './filter.js';
import { showing, TEXT_CHARACTERS } from './shown.js';

/** More than a page can hold. */
const MESSAGES_READ = 200;
const PAGE = /^(-?\d{1,15})\.(\d{1,15})\.(\d{1,9})$/;

const Fields = z.object({ ...Narrowing.shape, page: proposedName.optional() });
type Fields = z.infer<typeof Fields>;

export const readHistory: LookupDefinition<Fields> = {
  name: 'read_history',
  description: 'Read earlier messages in order, as for a summary.',
  schema: Fields,

  *run(context, { page, ...narrowing }): Lookup<Found> {
    const first = narrowing.since === undefined ? 'newest' : 'oldest';
    const stretch = yield* read('stretch', {
      filter: filterOf(context, narrowing),
      first,
      beyond: page === undefined ? undefined : cursorOf(page),
      limit: MESSAGES_READ,
    });
    const { messages, ...found } = showing(context, stretch, (text) => clip(text, TEXT_CHARACTERS));

    const onPage = stretch.slice(0, messages.length);
    const next = onPage.length < stretch.length ? onPage.at(-1)?.cursor.join('.') : undefined;
    const more = next === undefined ? undefined : { ...narrowing, page: next };
    const data =
      first === 'oldest'
        ? { messages, for_later_messages_call_again_with: more }
        : { messages: messages.toReversed(), for_earlier_messages_call_again_with: more };
    return { data: { ...data, note: noteOn(narrowing, messages) }, ...found };
  },
};

function cursorOf(page: string): Cursor {
  const [, sentAt, sequence, position] = PAGE.exec(page) ?? [];
  if (sentAt === undefined) throw new LookupFailed('Leave "page" out, or copy it from a result.');
  return [Number(sentAt), Number(sequence), Number(position)];
}
