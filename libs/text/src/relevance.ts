import { termsOf } from './terms.js';

// BM25's usual constants: how soon repeating a term stops counting, and how much length costs.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

const CLOCK_OR_COUNT = /^\d{1,2}(?:am|pm)?$|^[一二两三四五六七八九十]?点半?$|^(?:分钟|小时)$/;

/** The items that share terms with the query, best first; of two equals, the later one. */
export function mostRelevant<Item>(
  query: string,
  items: readonly Item[],
  textOf: (item: Item) => string,
  limit: number,
): Item[] {
  const wanted = new Set(termsOf(query));
  if (wanted.size === 0 || limit <= 0) return [];

  const matches: { item: Item; length: number; counts: Map<string, number> }[] = [];
  let totalLength = 0;
  for (const item of items) {
    const terms = termsOf(textOf(item));
    totalLength += terms.length;
    const shared = terms.filter((term) => wanted.has(term));
    // Sorted, so that equal items add up in the same order and tie exactly.
    if (shared.length > 0)
      matches.push({ item, length: terms.length, counts: tally(shared.sort()) });
  }

  const itemsWith = tally(matches.flatMap(({ counts }) => [...counts.keys()]));
  const averageLength = totalLength / items.length;
  const scored = matches.map(({ item, length, counts }) => {
    const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / averageLength);
    let score = 0;
    for (const [term, count] of counts) {
      score += (rarity(itemsWith.get(term) ?? 0, items.length) * count) / (count + damping);
    }
    return { item, score };
  });

  return scored
    .reverse()
    .sort((one, other) => other.score - one.score)
    .slice(0, limit)
    .map(({ item }) => item);
}

/** Whether a remark shares a meaningful term with a subject, such as a reminder's description. */
export function bearsOn(said: string, subject: string): boolean {
  const terms = new Set(termsOf(subject));
  return termsOf(said).some((term) => terms.has(term) && !CLOCK_OR_COUNT.test(term));
}

function rarity(itemsWithTerm: number, allItems: number): number {
  return Math.log(1 + (allItems - itemsWithTerm + 0.5) / (itemsWithTerm + 0.5));
}

function tally(terms: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}
