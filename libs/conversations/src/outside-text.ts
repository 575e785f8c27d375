/** People seldom type more than this in one message. */
const LONGEST_TYPED = 500;

/** Slack lets a fence open anywhere in a line. */
const FENCE_OR_BLOCK_QUOTE = /```|^[ \t]{0,3}(?:~~~|[>＞])/m;

/** Whether a message may hold words that its sender did not write. */
export function looksPasted(text: string): boolean {
  // A character is one or two UTF-16 units.
  const characters = Array.from(text.slice(0, 2 * LONGEST_TYPED + 1)).length;
  return characters > LONGEST_TYPED || FENCE_OR_BLOCK_QUOTE.test(text);
}
