import { addSpend, type Endpoint, type ModelConfig, type Spend } from '../config/model.js';
import type { Prompt, Tool } from './prompt.js';

export interface Usage {
  input: number;
  output: number;
  /** The parts of `input` that were read from the provider's cache, and written to it. */
  cached?: number;
  cacheWritten?: number;
}

/** Providers wrap each message in markers, and add their own instructions on using tools. */
const TOKENS_PER_MESSAGE = 8;
const TOKENS_FOR_TOOL_USE = 600;

/** Providers scale a picture down, most of them to well under this. */
const TOKENS_PER_IMAGE = 5000;

/** Up to three letters of a word, where a space before it counts as one, or any other character. */
const ASCII_TOKEN = / [A-Za-z]{1,2}|[A-Za-z]{1,3}|\p{ASCII}/gu;
const BYTES_PER_TOKEN = 2;

/**
 * More tokens than ordinary text takes. Some tokenizers give each digit and sign its own token,
 * and split a Chinese character, which is three bytes, in two.
 */
export function estimateTokens(text: string): number {
  const bytesOfOtherScripts = Buffer.byteLength(text.replace(/\p{ASCII}+/gu, ''));
  return Math.ceil(bytesOfOtherScripts / BYTES_PER_TOKEN) + (text.match(ASCII_TOKEN)?.length ?? 0);
}

/** The tools are most of a prompt, and the same in each. */
const toolTokens = new WeakMap<Tool, number>();

function estimateTool(tool: Tool): number {
  const tokens = toolTokens.get(tool) ?? estimateTokens(JSON.stringify(tool));
  toolTokens.set(tool, tokens);
  return tokens;
}

export function estimateInput({ system, messages, tool, aids = [] }: Prompt): number {
  const calls = messages.flatMap((message) =>
    message.role === 'tool' ? { ...message.call, ...message.echo } : [],
  );
  const images = messages.flatMap((message) => (message.role === 'tool' && message.images) || []);
  const parts = [
    estimateTokens(system),
    ...[tool, ...aids].map(estimateTool),
    ...calls.map((call) => estimateTokens(JSON.stringify(call))),
    ...messages.map(({ text }) => estimateTokens(text)),
  ];
  return parts.reduce(
    (tokens, part) => tokens + part + TOKENS_PER_MESSAGE,
    TOKENS_FOR_TOOL_USE + images.length * TOKENS_PER_IMAGE,
  );
}

export function spendOf({ price }: Endpoint, usage: Usage): Spend {
  const { input, output } = usage;
  const tokens = input + output;
  if (price === undefined) return { tokens, money: 0 };

  const cached = Math.min(usage.cached ?? 0, input);
  const written = Math.min(usage.cacheWritten ?? 0, input - cached);
  const millionths =
    (input - cached - written) * price.input +
    cached * (price.cachedInput ?? price.input) +
    written * (price.cacheWrite ?? price.input) +
    output * price.output;
  return { tokens, money: millionths / 1_000_000 };
}

/** The most that one call can use. */
export function mostUsage({ price, maxOutputTokens }: Endpoint, prompt: Prompt): Usage {
  const input = estimateInput(prompt);
  const isWritingDearer = (price?.cacheWrite ?? 0) > (price?.input ?? 0);
  return { input, output: maxOutputTokens, cacheWritten: isWritingDearer ? input : 0 };
}

/** The most that one ask can cost: the model uses all that it may, and then so does the fallback. */
export function worstCase(config: ModelConfig, prompt: Prompt): Spend {
  return endpointsOf(config)
    .map((endpoint) => spendOf(endpoint, mostUsage(endpoint, prompt)))
    .reduce(addSpend);
}

export function endpointsOf({ fallback, ...first }: ModelConfig): Endpoint[] {
  return fallback ? [first, fallback] : [first];
}
