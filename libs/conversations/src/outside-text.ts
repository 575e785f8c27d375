import type { EventData, Origin, TurnInput } from '@onduty/kernel';

/** People seldom type more than this in one message. */
const LONGEST_TYPED = 500;

/** Slack lets a fence open anywhere in a line. One that is never closed runs to the end. */
const FENCED = /```([^]*?)(?:```|$)|(?<=^|\n) {0,3}~~~([^]*?)(?:~~~|$)/;
const BLOCK_QUOTE = /(?<=^|\n) {0,3}[>＞] ?([^\n]*)/;
const ENCLOSED = new RegExp(`${FENCED.source}|${BLOCK_QUOTE.source}`, 'g');

/** Whether a message may hold words that its sender did not write. */
export function looksPasted(text: string): boolean {
  // A character is one or two UTF-16 units.
  const characters = Array.from(text.slice(0, 2 * LONGEST_TYPED + 1)).length;
  return characters > LONGEST_TYPED || text.search(ENCLOSED) >= 0;
}

/** What stands in a message's fences and block quotes, and what stands around them. */
export function splitPasted(text: string): { typed: string; pasted?: string } {
  const enclosed = [...text.matchAll(ENCLOSED)].map((found) => found[1] ?? found[2] ?? found[3]);
  if (enclosed.length === 0) return { typed: text };
  return { typed: text.replace(ENCLOSED, '').trim(), pasted: enclosed.join('\n').trim() };
}

/** Marks what a model has written after outside text, unless the speaker has just typed the same. */
export function outsideTextIn({ turn, messages }: TurnInput, words: string): true | undefined {
  const isTyped = messages.some(({ data: { text } }) => !looksPasted(text) && text.includes(words));
  return isTyped ? undefined : turn.outsideText;
}

/** Unless it says otherwise, only an answer to a person, or a reminder, is taken to repeat none. */
export function isOutsideMessage(
  { outsideText, kind }: EventData<'message.queued'>,
  origin: Origin,
): boolean {
  const isFromTeam = origin.kind === 'person' || origin.kind === 'timer';
  return outsideText ?? !(isFromTeam && ['reply', 'reminder', 'chase'].includes(kind));
}
