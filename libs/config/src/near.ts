import { closest, distance } from 'fastest-levenshtein';

/** Case and separators count for nothing: `quiet_hours` is as near as can be to `quietHours`. */
function bare(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The known name that `typed` is probably a slip for. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const byBareName = new Map(known.map((name) => [bare(name), name]));
  // The first of equals wins, and a slip is seldom in the first letter.
  const names = [...byBareName.keys()];
  const sameInitial = names.filter((name) => name[0] === bare(typed)[0]);
  const best = closest(bare(typed), [...sameInitial, ...names]);
  const allowedEdits = Math.min(Math.max(2, best.length / 3), best.length - 1);
  return distance(bare(typed), best) <= allowedEdits ? byBareName.get(best) : undefined;
}

const MAX_LISTED = 12;

/** `expected one of a, b, c`, with a suggestion when `typed` is near one of them. */
export function expectedOneOf(typed: string, known: readonly string[]): string {
  const listed = known.length > MAX_LISTED ? [...known.slice(0, MAX_LISTED), '…'] : known;
  return `expected one of ${listed.join(', ')}${suggestion(nearest(typed, known))}`;
}

export function suggestion(name: string | undefined): string {
  return name === undefined ? '' : `. Did you mean "${name}"?`;
}
