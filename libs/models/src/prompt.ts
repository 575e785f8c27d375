import type { ModelConfig, Spend } from '@onduty/events';

export interface Prompt {
  /** The part that stays the same from turn to turn, which providers can cache. */
  system: string;
  messages: { role: 'user' | 'assistant'; text: string }[];
  /** What the model answers with. `schema` is a JSON Schema for an object. */
  tool: { name: string; description: string; schema: Record<string, unknown> };
}

/** An answer's `value` is JSON that nobody has checked against the schema yet. */
export type Reply =
  | { kind: 'answer'; value: unknown; raw: string }
  | { kind: 'prose'; raw: string }
  | { kind: 'refusal'; raw: string }
  | { kind: 'failure'; reason: string };

export interface Call {
  model: string;
  spent: Spend;
  reply: Reply;
}

/** Never rejects. The last call is the outcome; one before it is a failure that led to the fallback. */
export type Ask = (config: ModelConfig, prompt: Prompt, signal: AbortSignal) => Promise<Call[]>;
