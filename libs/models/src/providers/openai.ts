import { SystemMessage } from '@langchain/core/messages';
import { ChatOpenAICompletions } from '@langchain/openai';
import { z } from 'zod';
import { contentOf, conversation, messageOf, systemText, toolOptions } from './messages.js';
import { type Completion, PLACEHOLDER_KEY, type Request } from './provider.js';

const DEFAULT_URL = 'https://api.openai.com/v1';

/** LangChain leaves a refusal out of its message. */
const Choices = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ refusal: z.string().nullish() }).optional(),
    }),
  ),
});

export function credentials(apiKey: string): Record<string, string> {
  return { authorization: `Bearer ${apiKey}` };
}

export async function complete(request: Request): Promise<Completion> {
  const { endpoint, baseUrl = DEFAULT_URL, dialect, signal, fetch } = request;
  const limit = endpoint.maxOutputTokens;
  const model = new ChatOpenAICompletions({
    model: endpoint.model,
    apiKey: PLACEHOLDER_KEY,
    maxRetries: 0,
    timeout: endpoint.timeoutMs,
    // LangChain renames `maxTokens` only for the models that it knows to need it.
    ...(dialect.outputLimit === 'max_tokens'
      ? { maxTokens: limit }
      : { modelKwargs: { max_completion_tokens: limit } }),
    configuration: {
      baseURL: baseUrl.replace(/\/chat\/completions\/?$/, ''),
      fetch,
      logLevel: 'off',
    },
    __includeRawResponse: true,
  });

  const messages = [new SystemMessage(systemText(request)), ...conversation(request)];
  const message = messageOf(await model._generate(messages, { ...toolOptions(request), signal }));
  const content = contentOf(message);

  const [choice] = Choices.parse(message.additional_kwargs.__raw_response).choices;
  const refusal = choice?.message?.refusal;
  if (refusal) return { ...content, text: refusal, ending: 'refused' };
  if (choice?.finish_reason === 'content_filter') return { ...content, ending: 'refused' };
  return { ...content, ending: choice?.finish_reason === 'length' ? 'cut-off' : 'finished' };
}
