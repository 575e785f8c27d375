import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';
import type { ChatResult } from '@langchain/core/outputs';
import { parseObject } from '../reply.js';
import type { Completion, Request } from './provider.js';

export function systemText({ prompt: { system, tool }, dialect }: Request): string {
  if (dialect.tool !== 'described') return wellFormed(system);
  const format = 'Reply with one JSON object that fits this schema, and nothing else:';
  return wellFormed([system, tool.description, format, JSON.stringify(tool.schema)].join('\n\n'));
}

/** Without empty messages, which providers reject. */
export function conversation({ prompt }: Request): BaseMessage[] {
  return prompt.messages.flatMap((message, index): BaseMessage[] => {
    const text = wellFormed(message.text);
    if (message.role === 'tool') {
      const id = `call_${index}`;
      const args = { ...parseObject(message.call.arguments) };
      return [
        new AIMessage({ content: '', tool_calls: [{ id, name: message.call.tool, args }] }),
        new ToolMessage({ tool_call_id: id, content: text.trim() || '(no output)' }),
      ];
    }
    if (text.trim() === '') return [];
    return [message.role === 'user' ? new HumanMessage(text) : new AIMessage(text)];
  });
}

/** Text that was cut in the middle of an emoji makes servers reject the whole request. */
function wellFormed(text: string): string {
  return text.replace(/\p{Cs}/gu, '\uFFFD');
}

export function toolOptions({ prompt: { tool, aids }, dialect }: Request) {
  if (dialect.tool === 'described') return {};
  const tools = [tool, ...(aids ?? [])].map(({ name, description, schema: parameters }) => ({
    type: 'function' as const,
    function: { name, description, parameters },
  }));
  return dialect.tool === 'forced' ? { tools, tool_choice: aids ? 'any' : tool.name } : { tools };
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
