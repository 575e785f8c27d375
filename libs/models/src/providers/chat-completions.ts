import { SystemMessage } from '@langchain/core/messages';
import { ChatOpenAICompletions } from '@langchain/openai';
import { Fields } from '@onduty/kernel';
import { z } from 'zod';
import { withBody } from '../transport.js';
import { invoke, MODEL_FIELDS } from './invoke.js';
import { contentOf, conversation, systemText, toolOptions, turnsOf } from './messages.js';
import { PLACEHOLDER_KEY, type Completion, type Request } from './provider.js';

const count = z.number().optional().catch(undefined);

/** LangChain's message has neither a refusal nor most of what a server adds. */
const RawResponse = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z
        .looseObject({ refusal: z.string().nullish(), tool_calls: z.array(Fields).nullish() })
        .optional(),
    }),
  ),
  /** DeepSeek's and Kimi's names for input that was read from the cache. */
  usage: z.object({ prompt_cache_hit_tokens: count, cached_tokens: count }).nullish(),
});

const SentMessages = z.array(z.looseObject({ tool_calls: z.array(Fields).optional() }));

export async function completeChat(request: Request, baseURL: string): Promise<Completion> {
  const { endpoint, dialect, signal } = request;
  const limit = endpoint.maxOutputTokens;
  const fetch = withBody(request.fetch, (body) => ({
    ...body,
    messages: withEchoes(body.messages, request),
  }));
  const model = new ChatOpenAICompletions({
    ...MODEL_FIELDS,
    model: endpoint.model,
    apiKey: PLACEHOLDER_KEY,
    timeout: endpoint.timeoutMs,
    // LangChain renames `maxTokens` only for the models that it knows to need it.
    maxTokens: dialect.outputLimit === 'max_tokens' ? limit : undefined,
    modelKwargs: {
      ...(dialect.outputLimit === 'max_completion_tokens' && { max_completion_tokens: limit }),
      ...(dialect.reasoning === 'none' && { reasoning_effort: 'none' }),
    },
    configuration: { baseURL, fetch, logLevel: 'off' },
    __includeRawResponse: true,
  });

  const messages = [new SystemMessage(systemText(request)), ...conversation(request)];
  // llama.cpp ignores a choice that names a tool, and says so only in its log.
  const { tools, tool_choice: choice } = toolOptions(request);
  const options = { tools, tool_choice: choice && 'required', signal };
  const message = await invoke(model, messages, options);

  const { choices, usage } = RawResponse.parse(message.additional_kwargs.__raw_response);
  const { finish_reason: finish, message: raw = {} } = choices[0] ?? {};
  const { text, toolCalls } = contentOf(message);
  const cached = usage?.prompt_cache_hit_tokens ?? usage?.cached_tokens;
  const content = {
    text,
    toolCalls: toolCalls.map((call) => {
      const sent = raw.tool_calls?.find(({ id }) => id === call.id);
      return { ...call, fields: fieldsBeside(sent, ['id', 'index', 'type', 'function']) };
    }),
    messageFields: fieldsBeside(raw, ['role', 'tool_calls']),
    hasThought: Boolean(raw.reasoning_content ?? raw.reasoning) || text.includes('<think>'),
    usage: {
      ...message.usage_metadata,
      ...(cached !== undefined && { input_token_details: { cache_read: cached } }),
    },
  };

  if (raw.refusal) return { ...content, text: raw.refusal, ending: 'refused' };
  if (finish === 'content_filter') return { ...content, ending: 'refused' };
  return { ...content, ending: finish === 'length' ? 'cut-off' : 'finished' };
}

/** Each server has its own names for what it wants back, so all that it added is kept. */
function fieldsBeside(fields: Fields | undefined, known: string[]): Fields | undefined {
  const added = Object.entries(fields ?? {}).filter(
    ([name, value]) => !known.includes(name) && value !== null,
  );
  return added.length > 0 ? Object.fromEntries(added) : undefined;
}

/** LangChain sends no field that OpenAI does not have. */
function withEchoes(messages: unknown, request: Request): Fields[] {
  const turns = turnsOf(request).filter((turn) => turn.role === 'tools');
  return SentMessages.parse(messages).map((message) => {
    const turn = message.tool_calls && turns.shift();
    if (turn === undefined) return message;
    const calls = message.tool_calls?.map((call, at) => ({ ...turn.calls[at]?.fields, ...call }));
    return { ...message, ...turn.messageFields, tool_calls: calls };
  });
}
