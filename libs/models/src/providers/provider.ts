import type { Endpoint } from '@onduty/events';
import type { Prompt } from '../prompt.js';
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
  toolCalls: { name: string | undefined; json: string }[];
  ending: 'finished' | 'cut-off' | 'refused';
  /** LangChain's `usage_metadata`, which holds whatever the server sent. */
  usage: unknown;
}

/**
 * Providers call LangChain's `_generate`. Its `invoke` adds callbacks, which send every prompt to
 * LangSmith or the console when the environment says so, and has no option to leave them out.
 */
export interface Provider {
  credentials: (apiKey: string) => Record<string, string>;
  complete: (request: Request) => Promise<Completion>;
}

/** Keeps a client from looking for a key in the environment. The transport never sends it. */
export const PLACEHOLDER_KEY = 'placeholder';
