import { entryOf, type Fields, type ListedTool, type LookupContext } from '@onduty/kernel';
import { isQuotedFrom } from '@onduty/text';

declare module '@onduty/kernel' {
  interface Found {
    /** An MCP server's words, which can go back to it without telling it anything. */
    answeredBy?: { server: string; text: string };
  }
}

/** A number up to this is a page or a limit, and too small to carry much. */
const SMALL_NUMBER = 100;
/** A longer list could spell something out, a word at a time. */
const SHORT_LIST = 5;

export function serverOf({ server }: ListedTool): string {
  return JSON.stringify(server);
}

/**
 * Planted text can tell a model to put private words in an argument. So once a turn has read outside
 * text, a tool that reaches outside gets only what the speaker just wrote, or what it said itself.
 */
export function parameterThatMayLeak(
  { trigger, found }: LookupContext,
  tool: ListedTool,
  fields: Fields,
): string | undefined {
  if (!tool.openWorld || !trigger.turn.outsideText) return undefined;

  const server = serverOf(tool);
  const texts = [
    ...trigger.messages.map(({ data }) => data.text),
    ...found.flatMap(({ answeredBy }) => (answeredBy?.server === server ? answeredBy.text : [])),
  ];
  return Object.keys(fields).find(
    (name) => !entryOf(tool.parameters, name)?.enum && !isHarmless(fields[name], texts),
  );
}

function isHarmless(value: unknown, texts: string[]): boolean {
  if (typeof value === 'boolean' || isSmallNumber(value)) return true;
  if (Array.isArray(value)) {
    return value.length <= SHORT_LIST && value.every((item) => isHarmless(item, texts));
  }
  // Whole words, and to the letter, since case and punctuation could carry something too.
  const words = String(value);
  return texts.some((text) => text.includes(words) && isQuotedFrom(words, text));
}

function isSmallNumber(value: unknown): boolean {
  return Number.isInteger(value) && Math.abs(Number(value)) <= SMALL_NUMBER;
}
