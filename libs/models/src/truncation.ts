// A server answers 200 when it has cut the prompt or the answer short.
import type { Prompt, Reply } from '@onduty/kernel';
import type { Completion } from './providers/provider.js';
import { reportedBy } from './usage.js';

const SMALLEST_CONTEXT = 2048;
/** Servers keep a few tokens of a full context for their own use. */
const SLACK = 8;
/** Servers count a few tokens fewer than the limit at which they stopped. */
const NEARLY = 0.9;

/**
 * Ollama cuts a prompt to its context, which is a power of two unless somebody chose otherwise.
 * A count that is merely low proves nothing, since some servers leave out what they had cached.
 */
export function cutPrompt(completion: Completion, prompt: Prompt): Reply | undefined {
  const { input = 0 } = reportedBy(completion);
  const context = 2 ** Math.round(Math.log2(input));
  const isFull = context >= SMALLEST_CONTEXT && Math.abs(context - input) <= SLACK;
  if (!isFull || input >= fewestTokens(prompt)) return undefined;
  const reason = `the server's context is too small: it read only ${input} tokens of the prompt`;
  return { kind: 'failure', reason, cause: 'context' };
}

/** No usual tokenizer takes less than one for a word, a short number or two Chinese characters. */
function fewestTokens({ system, messages, tool, aids = [] }: Prompt): number {
  const texts = [system, JSON.stringify([tool, ...aids]), ...messages.map(({ text }) => text)];
  return texts.join(' ').match(/\p{Script=Han}{1,2}|[a-z]+|\d{1,3}/giu)?.length ?? 0;
}

export function cutAnswer(completion: Completion, limit: number): Reply {
  const { output = limit, thinking } = reportedBy(completion);
  if (completion.hasThought || thinking) {
    const reason = `the model's thinking left no room for its answer within maxOutputTokens (${limit})`;
    return { kind: 'failure', reason, cause: 'output-limit' };
  }
  if (output < limit * NEARLY) {
    const reason = `the answer was cut off short of maxOutputTokens (${limit}), so the context is probably full`;
    return { kind: 'failure', reason, cause: 'context' };
  }
  const reason = `the answer was cut off at maxOutputTokens (${limit})`;
  return { kind: 'failure', reason, cause: 'output-limit' };
}
