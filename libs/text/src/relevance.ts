import { indexTermsOf, termsOf } from './terms.js';

// BM25's constants: how soon repeating a term stops counting, and how much length costs. Among short
// texts the longer ones tend to say more, so length costs less than is usual.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.4;

const CLOCK_OR_COUNT = /^\d{1,2}(?:am|pm)?$|^[一二两三四五六七八九十]?点半?$|^(?:分钟|小时)$/;

/** A text, as far as ranking needs it. */
export interface Matches {
  /** The terms of the query that it has, each as often as it has it. */
  matched: string[];
  /** In terms. */
  length: number;
}

/** BM25. `weights` has what each term of the query is worth. */
export function relevanceOf(
  { matched, length }: Matches,
  weights: Map<string, number>,
  averageLength: number,
): number {
  const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / averageLength);
  let score = 0;
  // Sorted, so that equal texts add up in the same order and tie exactly.
  for (const [term, count] of tally(matched.toSorted())) {
    score += ((weights.get(term) ?? 0) * count * (1 + SATURATION)) / (count + damping);
  }
  return score;
}

/** What a term is worth, by how few texts have it. */
export function rarity(textsWithTerm: number, allTexts: number): number {
  return Math.log(1 + (Math.max(allTexts - textsWithTerm, 0) + 0.5) / (textsWithTerm + 0.5));
}

/** The items that share terms with the query, best first; of two equals, the later one. */
export function mostRelevant<Item>(
  query: string,
  items: readonly Item[],
  textOf: (item: Item) => string,
  limit: number,
): Item[] {
  const wanted = new Set(termsOf(query));
  if (wanted.size === 0 || limit <= 0) return [];

  const all = items.map((item) => {
    const terms = indexTermsOf(textOf(item));
    return { item, length: terms.length, matched: terms.filter((term) => wanted.has(term)) };
  });
  const averageLength = all.reduce((sum, { length }) => sum + length, 0) / all.length;
  const itemsWith = tally(all.flatMap(({ matched }) => [...new Set(matched)]));
  const weights = new Map([...itemsWith].map(([term, count]) => [term, rarity(count, all.length)]));

  return all
    .filter(({ matched }) => matched.length > 0)
    .map((one) => ({ item: one.item, score: relevanceOf(one, weights, averageLength) }))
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

function tally(terms: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}
