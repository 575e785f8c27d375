import type { Endpoint, Fields, Prompt } from '@onduty/kernel';
import type { Dialect } from './dialect.js';

export interface Request {
  endpoint: Endpoint;
  /** With its references read. Absent, the provider's own address. */
  baseUrl: string | undefined;
  dialect: Dialect;
  prompt: Prompt;
  signal: AbortSignal;
  fetch: typeof fetch;
}

export interface Completion {
  text: string;
  toolCalls: { name: string | undefined; json: string; id?: string; fields?: Fields }[];
  /** What the provider wants back with the tool calls. */
  messageFields?: Fields;
  hasThought: boolean;
  ending: 'finished' | 'cut-off' | 'refused';
  /** LangChain's `usage_metadata`, which holds whatever the server sent. */
  usage: unknown;
}

export interface Provider {
  credentials: (apiKey: string) => Record<string, string>;
  complete: (request: Request) => Promise<Completion>;
}

/** Keeps a client from looking for a key in the environment. The transport never sends it. */
export const PLACEHOLDER_KEY = 'placeholder';
