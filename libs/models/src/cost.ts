import { addSpend, type Endpoint, type ModelConfig, type Spend } from '@onduty/events';
import type { Prompt } from './prompt.js';

export interface Usage {
  input: number;
  output: number;
}

/** Providers wrap each message in markers, and add their own instructions on using tools. */
const TOKENS_PER_MESSAGE = 8;
const TOKENS_FOR_TOOL_USE = 600;

const LETTERS_PER_TOKEN = 3;
const BYTES_PER_TOKEN = 2;

/**
 * More tokens than ordinary text takes. Some tokenizers give each digit and sign its own token,
 * and split a Chinese character, which is three bytes, in two.
 */
export function estimateTokens(text: string): number {
  const bytesOfOtherScripts = Buffer.byteLength(text.replace(/\p{ASCII}+/gu, ''));
  let tokens = Math.ceil(bytesOfOtherScripts / BYTES_PER_TOKEN);
  for (const [word] of text.matchAll(/ ?[A-Za-z]+|\p{ASCII}/gu)) {
    tokens += Math.ceil(word.length / LETTERS_PER_TOKEN);
  }
  return tokens;
}

export function estimateInput({ system, messages, tool, aids = [] }: Prompt): number {
  const calls = messages.flatMap((message) => (message.role === 'tool' ? message.call : []));
  const parts = [
    system,
    ...[tool, ...aids, ...calls].map((part) => JSON.stringify(part)),
    ...messages.map(({ text }) => text),
  ];
  return parts.reduce(
    (tokens, part) => tokens + estimateTokens(part) + TOKENS_PER_MESSAGE,
    TOKENS_FOR_TOOL_USE,
  );
}

export function spendOf({ price }: Endpoint, { input, output }: Usage): Spend {
  const money = price ? (input * price.input + output * price.output) / 1_000_000 : 0;
  return { tokens: input + output, money };
}

/** The most that one ask can cost: the model uses all that it may, and then so does the fallback. */
export function worstCase(config: ModelConfig, prompt: Prompt): Spend {
  const input = estimateInput(prompt);
  return endpointsOf(config)
    .map((endpoint) => spendOf(endpoint, { input, output: endpoint.maxOutputTokens }))
    .reduce(addSpend);
}

export function endpointsOf({ fallback, ...first }: ModelConfig): Endpoint[] {
  return fallback ? [first, fallback] : [first];
}
