import { AIMessage, type BaseMessage, HumanMessage } from '@langchain/core/messages';
import type { ChatResult } from '@langchain/core/outputs';
import type { Completion, Request } from './provider.js';

export function systemText({ prompt: { system, tool }, dialect }: Request): string {
  if (dialect.tool !== 'described') return wellFormed(system);
  const format = 'Reply with one JSON object that fits this schema, and nothing else:';
  return wellFormed([system, tool.description, format, JSON.stringify(tool.schema)].join('\n\n'));
}

/** Without empty messages, which providers reject. */
export function conversation({ prompt }: Request): BaseMessage[] {
  return prompt.messages
    .filter(({ text }) => text.trim() !== '')
    .map(({ role, text }) =>
      role === 'user' ? new HumanMessage(wellFormed(text)) : new AIMessage(wellFormed(text)),
    );
}

/** Text that was cut in the middle of an emoji makes servers reject the whole request. */
function wellFormed(text: string): string {
  return text.replace(/\p{Cs}/gu, '\uFFFD');
}

export function toolOptions({ prompt: { tool }, dialect }: Request) {
  if (dialect.tool === 'described') return {};
  const { name, description, schema: parameters } = tool;
  const tools = [{ type: 'function' as const, function: { name, description, parameters } }];
  return dialect.tool === 'forced' ? { tools, tool_choice: name } : { tools };
}

export function messageOf({ generations: [generation] }: ChatResult): AIMessage {
  const message = generation?.message;
  if (!AIMessage.isInstance(message)) throw new Error('The response holds no message');
  return message;
}

export function contentOf(message: AIMessage): Omit<Completion, 'ending'> {
  const { text, tool_calls: parsed = [], invalid_tool_calls: unparsed = [] } = message;
  const toolCalls = [
    ...parsed.map(({ name, args }) => ({ name, json: JSON.stringify(args) })),
    ...unparsed.map(({ name, args = '' }) => ({ name, json: args })),
  ];
  return { text, toolCalls, usage: message.usage_metadata };
}
