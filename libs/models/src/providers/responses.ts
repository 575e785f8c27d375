import { SystemMessage } from '@langchain/core/messages';
import { ChatOpenAIResponses } from '@langchain/openai';
import { z } from 'zod';
import { invoke, MODEL_FIELDS } from './invoke.js';
import { contentOf, conversation, systemText, toolOptions } from './messages.js';
import { type Completion, PLACEHOLDER_KEY, type Request } from './provider.js';

const Extras = z.object({
  refusal: z.string().optional(),
  reasoning: z.looseObject({ encrypted_content: z.string().nullish() }).optional(),
});
const Metadata = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
});

export async function completeResponse(request: Request, baseURL: string): Promise<Completion> {
  const { endpoint, signal, fetch } = request;
  const tools = toolOptions(request);
  const model = new ChatOpenAIResponses({
    ...MODEL_FIELDS,
    model: endpoint.model,
    apiKey: PLACEHOLDER_KEY,
    timeout: endpoint.timeoutMs,
    maxTokens: endpoint.maxOutputTokens,
    // Otherwise OpenAI stores every prompt, and makes every optional field of a tool required.
    zdrEnabled: true,
    supportsStrictToolCalling: false,
    // LangChain passes on only a choice that names a tool.
    modelKwargs: tools.tool_choice === 'any' ? { tool_choice: 'required' } : {},
    configuration: { baseURL, fetch, logLevel: 'off' },
  });

  const messages = [
    new SystemMessage(systemText(request)),
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- LangChain reads reasoning only from there.
    ...conversation(request, (fields) => ({ content: [], additional_kwargs: fields })),
  ];
  const message = await invoke(model, messages, { ...tools, signal });

  const { refusal, reasoning } = Extras.parse(message.additional_kwargs);
  const content = {
    ...contentOf(message),
    messageFields: reasoning?.encrypted_content ? { reasoning } : undefined,
    hasThought: reasoning !== undefined,
  };
  if (refusal) return { ...content, text: refusal, ending: 'refused' };

  const { status, incomplete_details: details } = Metadata.parse(message.response_metadata);
  if (details?.reason === 'content_filter') return { ...content, ending: 'refused' };
  return { ...content, ending: status === 'incomplete' ? 'cut-off' : 'finished' };
}
