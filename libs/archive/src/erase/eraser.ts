import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { commitsOf, eventsIn, type StoredEvent } from '../commits.js';
import type { Item, Items, ObjectItem } from '../items.js';
import { promptShortener } from '../prompts.js';
import { mapStrings } from './strings.js';

export interface Eraser {
  event(event: StoredEvent): StoredEvent;
  object(text: string, name: string): string;
  /** For an object that is not UTF-8, and so cannot be edited: what replaces it, unless it stays whole. */
  binary(bytes: Buffer, name: string): string | undefined;
}

/** How much was changed. */
export interface Erasure {
  events: number;
  objects: number;
  byType: Record<string, number>;
}

/**
 * Takes items whose prompts are whole. An object is named by its SHA-256, so one that changes gets
 * a new name, in its events too.
 */
export async function* erased(items: Items, eraser: Eraser, tally?: Erasure): AsyncGenerator<Item> {
  const renamed = new Map<string, string>();
  const shorten = promptShortener();
  const copyOf = (event: StoredEvent) => {
    const copy = mapStrings(eraser.event(event), (text) => renamed.get(text) ?? text);
    if (tally && !isDeepStrictEqual(copy, event)) {
      tally.events += 1;
      tally.byType[copy.type] = (tally.byType[copy.type] ?? 0) + 1;
    }
    return copy;
  };

  for await (const item of items) {
    if (item.kind === 'commit') {
      yield* commitsOf(item.writer, eventsIn(item).map(copyOf).map(shorten));
      continue;
    }
    const left = changed(item, eraser);
    if (left === undefined) {
      yield item;
      continue;
    }
    const name = hash('sha256', left);
    renamed.set(item.name, name);
    if (tally) tally.objects += 1;
    yield { kind: 'object', name, bytes: Buffer.from(left) };
  }
}

function changed({ name, bytes }: ObjectItem, eraser: Eraser): string | undefined {
  const buffer = Buffer.from(bytes);
  if (!isUtf8(buffer)) return eraser.binary(buffer, name);
  const text = buffer.toString();
  const left = eraser.object(text, name);
  return left === text ? undefined : left;
}
