import { anyOf } from '@onduty/text';

/** A comma-separated list of alternatives, each a fragment of a regular expression. */
export function oneOf(list: TemplateStringsArray, ...parts: string[]): string {
  return anyOf(String.raw(list, ...parts));
}

/**
 * Patterns run on folded text. To stay linear, one that is not anchored at the start may hold no
 * unbounded gap.
 */
export function regex(source: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(source, ...parts), 's');
}

/** Room for a few words of the person's own. */
export const GAP = '.{0,80}?';
