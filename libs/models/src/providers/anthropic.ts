import { ChatAnthropic } from '@langchain/anthropic';
import { SystemMessage } from '@langchain/core/messages';
import { contentOf, conversation, messageOf, systemText, toolOptions } from './messages.js';
import { type Completion, PLACEHOLDER_KEY, type Request } from './provider.js';

const DEFAULT_URL = 'https://api.anthropic.com';

export function credentials(apiKey: string): Record<string, string> {
  return { 'x-api-key': apiKey };
}

export async function complete(request: Request): Promise<Completion> {
  const { endpoint, baseUrl = DEFAULT_URL, signal, fetch } = request;
  const model = new ChatAnthropic({
    model: endpoint.model,
    apiKey: PLACEHOLDER_KEY,
    // The client adds the whole of this path itself.
    anthropicApiUrl: baseUrl.replace(/\/v1(\/messages)?\/?$/, ''),
    maxTokens: endpoint.maxOutputTokens,
    maxRetries: 0,
    clientOptions: { fetch, timeout: endpoint.timeoutMs, logLevel: 'off' },
  });

  // The cache holds everything up to the mark, which includes the tool.
  const stable = { type: 'text', text: systemText(request), cache_control: { type: 'ephemeral' } };
  const messages = [new SystemMessage({ content: [stable] }), ...conversation(request)];
  const message = messageOf(await model._generate(messages, { ...toolOptions(request), signal }));
  const content = contentOf(message);

  const stopReason = message.additional_kwargs.stop_reason;
  if (stopReason === 'refusal') return { ...content, ending: 'refused' };
  return { ...content, ending: stopReason === 'max_tokens' ? 'cut-off' : 'finished' };
}
