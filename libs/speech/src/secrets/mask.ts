import { findLabelled } from './labels.js';
import { findShaped } from './shapes.js';
import type { Span } from './span.js';

const MASK = '[secret]';

/** A shorter value would also turn up in ordinary text. */
const SHORTEST_KNOWN = 8;

/** Replaces the known values, and whatever looks like a pasted secret, with `[secret]`. */
export function maskSecrets(text: string, known: readonly string[] = []): string {
  const values = known.filter((value) => value.length >= SHORTEST_KNOWN);
  let masked = text;
  let before;
  // Masking one secret can lay bare another that was joined to it.
  do {
    before = masked;
    masked = maskOnce(before, values);
  } while (masked !== before);
  return masked;
}

/** Finds everything before changing anything, so that overlapping secrets leave no part behind. */
function maskOnce(text: string, known: readonly string[]): string {
  const found = [...findValues(text, known), ...findShaped(text), ...findLabelled(text)];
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

function findValues(text: string, values: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (const value of values) {
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
      spans.push([at, at + value.length]);
    }
  }
  return spans;
}
