import { findLabelled } from './labels.js';
import { findShaped } from './shapes.js';
import { codeAt, type Span } from './span.js';

export const MASK = '[secret]';

/** A shorter value would also turn up in ordinary text. */
const SHORTEST_KNOWN = 8;

/**
 * Replaces the known values, and whatever looks like a pasted secret, with `[secret]`. The `codes`
 * are left whole where only their label makes them secrets.
 */
export function maskSecrets(
  text: string,
  known: readonly string[] = [],
  codes: readonly string[] = [],
): string {
  const values = known.filter((value) => value.length >= SHORTEST_KNOWN);
  let masked = text;
  let before;
  // Masking one secret can lay bare another that was joined to it.
  do {
    before = masked;
    masked = maskOnce(before, values, codes);
  } while (masked !== before);
  return masked;
}

/** Replaces only the known values, for a text that may look like a secret and be none. */
export function maskKnown(text: string, known: readonly string[]): string {
  return known
    .filter((value) => value.length >= SHORTEST_KNOWN)
    .sort((one, other) => other.length - one.length)
    .reduce((masked, value) => masked.replaceAll(value, MASK), text);
}

/** Finds everything before changing anything, so that overlapping secrets leave no part behind. */
function maskOnce(text: string, known: readonly string[], codes: readonly string[]): string {
  const labelled = findLabelled(text).filter((span) => !codes.includes(codeAt(text, span) ?? ''));
  const found = [...findValues(text, known), ...findShaped(text), ...labelled];
  if (found.length === 0) return text;

  const spans = [...found, ...findValues(text, [MASK])].sort(([one], [other]) => one - other);
  let masked = '';
  let covered = 0;
  for (const [start, end] of spans) {
    if (start >= covered) masked += text.slice(covered, start) + MASK;
    covered = Math.max(covered, end);
  }
  return masked + text.slice(covered);
}

export function findValues(text: string, values: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (const value of values) {
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
      spans.push([at, at + value.length]);
    }
  }
  return spans;
}
