import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { AIMessageChunk, BaseMessage } from '@langchain/core/messages';

/** With one of these set, LangChain prints every prompt or sends it to LangSmith. No option overrides them. */
const TRACING_SWITCHES = [
  'LANGCHAIN_VERBOSE',
  'LANGCHAIN_TRACING',
  'LANGCHAIN_TRACING_V2',
  'LANGSMITH_TRACING',
  'LANGSMITH_TRACING_V2',
];

/** For every model's constructor. Left out, the form of a message would follow the environment. */
export const MODEL_FIELDS = { maxRetries: 0, outputVersion: 'v0' } as const;

/** Calls the model, and lets the prompt go nowhere else. */
export function invoke(
  model: BaseChatModel,
  messages: BaseMessage[],
  options: { signal: AbortSignal },
): Promise<AIMessageChunk> {
  for (const name of TRACING_SWITCHES) Reflect.deleteProperty(process.env, name);
  return model.invoke(messages, options);
}
