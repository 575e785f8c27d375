import { z } from 'zod';
import type { ModelConfig, Spend } from '../config/model.js';
import { freeText } from '../fields.js';

/** `arguments` is JSON. An approval is bound to exactly these. */
export const ToolCall = z.object({ tool: z.string().max(200), arguments: freeText.max(20_000) });
export type ToolCall = z.infer<typeof ToolCall>;

export const Fields = z.record(z.string(), z.unknown());
export type Fields = z.infer<typeof Fields>;

/** What came with a tool call and has to go back with it, such as a thinking model's reasoning. */
export const Echo = z.object({
  /** No other model is sent these fields, since it would reject their signatures. */
  model: z.string(),
  /** The provider's id for the call. */
  id: z.string().optional(),
  /** Its place among the calls of one reply, which go back as one message. */
  index: z.int().nonnegative(),
  /** Of that message. Only the first call has them. */
  messageFields: Fields.optional(),
  callFields: Fields.optional(),
});
export type Echo = z.infer<typeof Echo>;

/** `schema` is a JSON Schema for an object. */
export interface Tool {
  name: string;
  description: string;
  schema: Record<string, unknown>;
}

/** A call that the model made to one of its aids. */
export interface Use extends ToolCall {
  echo?: Echo;
}

/** `data` is in base64. */
export interface Image {
  mediaType: string;
  data: string;
}

/** A `tool` message is a call that the model made, and what came of it. */
export interface ToolResult {
  role: 'tool';
  call: ToolCall;
  echo?: Echo;
  text: string;
  images?: Image[];
}

export type Message = { role: 'user' | 'assistant'; text: string } | ToolResult;

export interface Prompt {
  /** The part that stays the same from turn to turn, which providers can cache. */
  system: string;
  messages: Message[];
  /** What the model answers with. */
  tool: Tool;
  /** What it may use before it answers. */
  aids?: Tool[];
  /** A model that cannot call tools is then not asked. Otherwise it answers without its aids. */
  needsAids?: true;
}

/** Why a call failed, where somebody can put that right. */
export type FailureCause =
  'credentials' | 'no-such-model' | 'no-tools' | 'context' | 'output-limit' | 'timeout';

/** An answer's `value` is JSON that nobody has checked against the schema yet. */
export type Reply =
  | { kind: 'answer'; value: unknown; raw: string }
  | { kind: 'prose'; raw: string }
  | { kind: 'refusal'; raw: string }
  | { kind: 'failure'; reason: string; cause?: FailureCause };

export interface Call {
  model: string;
  spent: Spend;
  reply: Reply;
  /** The calls to other tools that it made in place of an answer, if the prompt has `aids`. */
  uses?: Use[];
  /** How much of the prompt the server says that it read. */
  inputTokens?: number;
  /** False if the reply was only text, even if that holds an answer. */
  calledTool?: boolean;
}

/** Never rejects. The last call is the outcome; one before it is a failure that led to the fallback. */
export type Ask = (config: ModelConfig, prompt: Prompt, signal: AbortSignal) => Promise<Call[]>;
