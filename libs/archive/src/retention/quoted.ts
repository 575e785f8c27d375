import { isUtf8 } from 'node:buffer';
import { eventsIn, readable, type StoredEvent } from '../commits.js';
import type { Eraser } from '../erase/eraser.js';
import { withExcerpts } from '../erase/excerpts.js';
import { excerptsIn, Passages, type Sought } from '../erase/passages.js';
import { stringsIn } from '../erase/strings.js';
import { ownWordsIn, soughtIn, wordsIn } from '../erase/words.js';
import type { ItemSource } from '../items.js';

/** So many characters of old words are sought in one reading of the log, which bounds the memory. */
const BATCH_CHARACTERS = 2_000_000;

const keyOf = ({ employee, id }: StoredEvent) => `${employee} ${id}`;

/** The same eraser, except that an event keeps excerpts of its words while others repeat them. */
export async function keepingExcerpts(source: ItemSource, eraser: Eraser): Promise<Eraser> {
  const excerpts = new Map<string, string[]>();
  for await (const batch of wordsToErase(source, eraser)) {
    const quoted = await quotedOf([...batch.values()].flat(), source, eraser);
    for (const [key, words] of batch) {
      const parts = new Set(words.flatMap((sought) => excerptsIn(sought, quoted)));
      if (parts.size > 0) excerpts.set(key, [...parts]);
    }
  }
  return {
    ...eraser,
    event: (stored) => withExcerpts(eraser.event(stored), excerpts.get(keyOf(stored)) ?? []),
  };
}

/** What `forget` would seek of each event before the erasure, and not after it. */
async function* wordsToErase(source: ItemSource, eraser: Eraser) {
  const sought = (stored: StoredEvent) => {
    const event = readable(stored);
    return event ? soughtIn(stored, event) : [];
  };
  let batch = new Map<string, Sought[]>();
  let characters = 0;
  for await (const item of source()) {
    for (const stored of item.kind === 'commit' ? eventsIn(item) : []) {
      const before = sought(stored);
      if (before.length === 0) continue;
      const after = sought(withExcerpts(eraser.event(stored), []));
      const staying = new Set(after.map(({ text }) => text));
      const going = before.filter(({ text }) => !staying.has(text));
      if (going.length > 0) batch.set(keyOf(stored), going);
      for (const { text } of going) characters += text.length;
    }
    if (characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [new Map<string, Sought[]>(), 0];
  }
  if (batch.size > 0) yield batch;
}

/** The passages of these words that outlast the erasure, and that nobody has written anew. */
async function quotedOf(words: Sought[], source: ItemSource, eraser: Eraser): Promise<Set<string>> {
  const passages = new Passages();
  for (const sought of words) passages.add(sought);
  const found = new Set<string>();
  const look = (text: string) => {
    for (const passage of passages.foundIn(text)) found.add(passage);
  };

  for await (const item of source()) {
    if (item.kind === 'object') {
      if (isUtf8(item.bytes)) look(eraser.object(Buffer.from(item.bytes).toString(), item.name));
      continue;
    }
    for (const stored of eventsIn(item)) {
      const event = readable(eraser.event(stored));
      if (!event) stringsIn(stored.data).forEach(look);
      else {
        for (const text of ownWordsIn(event)) passages.spare(text);
        for (const { text } of wordsIn(event)) look(text);
      }
    }
  }
  return new Set([...found].filter((passage) => passages.has(passage)));
}
