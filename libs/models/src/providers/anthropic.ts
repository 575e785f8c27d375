import { ChatAnthropic } from '@langchain/anthropic';
import { SystemMessage } from '@langchain/core/messages';
import { z } from 'zod';
import { invoke, MODEL_FIELDS } from './invoke.js';
import { contentOf, conversation, systemText, toolOptions } from './messages.js';
import { type Completion, PLACEHOLDER_KEY, type Request } from './provider.js';

const DEFAULT_URL = 'https://api.anthropic.com';

const Blocks = z.array(z.looseObject({ type: z.string() })).catch([]);

export function credentials(apiKey: string): Record<string, string> {
  return { 'x-api-key': apiKey };
}

export async function complete(request: Request): Promise<Completion> {
  const { endpoint, baseUrl = DEFAULT_URL, signal, fetch } = request;
  const model = new ChatAnthropic({
    ...MODEL_FIELDS,
    model: endpoint.model,
    apiKey: PLACEHOLDER_KEY,
    // The client adds the whole of this path itself.
    anthropicApiUrl: baseUrl.replace(/\/v1(\/messages)?\/?$/, ''),
    maxTokens: endpoint.maxOutputTokens,
    clientOptions: { fetch, timeout: endpoint.timeoutMs, logLevel: 'off' },
  });

  // The cache holds everything up to the mark, which includes the tool.
  const stable = { type: 'text', text: systemText(request), cache_control: { type: 'ephemeral' } };
  const messages = [
    new SystemMessage({ content: [stable] }),
    ...conversation(request, ({ content }) => ({ content: Blocks.parse(content) })),
  ];
  const message = await invoke(model, messages, { ...toolOptions(request), signal });

  const thinking = Blocks.parse(message.content).filter(({ type }) => type.endsWith('thinking'));
  const hasThought = thinking.length > 0;
  return {
    ...contentOf(message),
    messageFields: hasThought ? { content: thinking } : undefined,
    hasThought,
    ending: endingOf(message.additional_kwargs.stop_reason),
  };
}

function endingOf(stopReason: unknown): Completion['ending'] {
  if (stopReason === 'refusal') return 'refused';
  const isCutOff = stopReason === 'max_tokens' || stopReason === 'model_context_window_exceeded';
  return isCutOff ? 'cut-off' : 'finished';
}
