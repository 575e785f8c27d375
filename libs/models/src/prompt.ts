import type { ModelConfig, Spend, ToolCall } from '@onduty/events';

/** `schema` is a JSON Schema for an object. */
export interface Tool {
  name: string;
  description: string;
  schema: Record<string, unknown>;
}

/** A `tool` message is a call that the model made, and what came of it. */
export type Message =
  { role: 'user' | 'assistant'; text: string } | { role: 'tool'; call: ToolCall; text: string };

export interface Prompt {
  /** The part that stays the same from turn to turn, which providers can cache. */
  system: string;
  messages: Message[];
  /** What the model answers with. */
  tool: Tool;
  /** What it may use before it answers. */
  aids?: Tool[];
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
  /** The calls to other tools that it made in place of an answer, if the prompt has `aids`. */
  uses?: ToolCall[];
}

/** Never rejects. The last call is the outcome; one before it is a failure that led to the fallback. */
export type Ask = (config: ModelConfig, prompt: Prompt, signal: AbortSignal) => Promise<Call[]>;
