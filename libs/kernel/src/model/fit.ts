import { storable } from '@onduty/secrets';
import { clip } from '@onduty/text';

/** As many items, from the front, as fit in so many characters of JSON. */
export function firstThatFit<Item>(items: Item[], characters: number): Item[] {
  let left = characters;
  const overflow = items.findIndex((item) => (left -= toJson(item).length + 1) < 0);
  return overflow === -1 ? items : items.slice(0, overflow);
}

export function lastThatFit<Item>(items: Item[], characters: number): Item[] {
  return firstThatFit(items.toReversed(), characters).reverse();
}

/** Cuts the longest texts first, so that a short one is never cut for a long one's sake. */
export function shareOut(texts: string[], characters: number): string[] {
  let left = characters;
  let share = Infinity;
  for (const [index, { length }] of texts.toSorted((a, b) => a.length - b.length).entries()) {
    const equalShare = Math.floor(left / (texts.length - index));
    if (length > equalShare) {
      share = equalShare;
      break;
    }
    left -= length;
  }
  return texts.map((text) => (text.length > share ? clip(text, share) : text));
}

/** No text inside it can close the tag around it, or show a code that a reminder keeps whole. */
export function toJson(value: unknown, secrets: readonly string[] = []): string {
  const mask = (_: string, part: unknown) =>
    typeof part === 'string' ? storable(part, secrets) : part;
  return JSON.stringify(value, mask).replaceAll('<', '\\u003c');
}
