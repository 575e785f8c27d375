import { completeChat } from './chat-completions.js';
import type { Completion, Request } from './provider.js';
import { completeResponse } from './responses.js';

const DEFAULT_URL = 'https://api.openai.com/v1';
const ROUTE = /\/(chat\/completions|responses)\/?$/;

export function credentials(apiKey: string): Record<string, string> {
  return { authorization: `Bearer ${apiKey}` };
}

/** OpenAI's models think and call tools at once only in its Responses API, which few others have. */
export function complete(request: Request): Promise<Completion> {
  const { baseUrl = DEFAULT_URL } = request;
  const root = baseUrl.replace(ROUTE, '');
  const route = ROUTE.exec(baseUrl)?.[1];
  const isOpenAI = new URL(root).origin === new URL(DEFAULT_URL).origin;
  const usesResponses = route === undefined ? isOpenAI : route === 'responses';
  return usesResponses ? completeResponse(request, root) : completeChat(request, root);
}
