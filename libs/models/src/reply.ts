import { isRecord, parseJson, type Reply, type Use } from '@onduty/kernel';
import { z } from 'zod';
import type { Completion } from './providers/provider.js';

const FENCE = '```';
const END_OF_THOUGHT = '</think>';

export function replyOf({ text, toolCalls, ending }: Completion, toolName: string): Reply {
  if (ending === 'refused') return { kind: 'refusal', raw: text };

  const [call, ...others] = toolCalls;
  if (call === undefined) return answerOrProse(objectInText(text), text);

  // To act on one call of several, or on the start of one, would be to do part of what was meant.
  const isWhole = call.name === toolName && others.length === 0 && ending === 'finished';
  const raw = toolCalls.map(({ json }) => json).join('\n');
  return answerOrProse(isWhole ? parseObject(raw) : undefined, raw);
}

/** An answer that comes with other calls is left out: it was given before their results. */
export function usesOf(completion: Completion, answerTool: string, model: string): Use[] {
  const { toolCalls, messageFields, ending } = completion;
  if (ending !== 'finished') return [];
  return toolCalls
    .flatMap(({ name, ...call }) =>
      name === undefined || name === answerTool ? [] : { name, ...call },
    )
    .map(({ name, json, id, fields }, index) => ({
      tool: name,
      arguments: json,
      // Gemini signs only the first call of a reply, which may be the answer that is left out.
      echo:
        index === 0
          ? { model, id, index, messageFields, callFields: fields ?? toolCalls[0]?.fields }
          : { model, id, index, callFields: fields },
    }));
}

function answerOrProse(value: object | undefined, raw: string): Reply {
  return value === undefined ? { kind: 'prose', raw } : { kind: 'answer', value, raw };
}

function objectInText(text: string): object | undefined {
  const said = withoutThought(text);
  return parseObject(text) ?? parseObject(said) ?? parseObject(insideFence(said));
}

/** Some chat templates open the block themselves, so that only its end is in the reply. */
function withoutThought(text: string): string {
  const end = text.indexOf(END_OF_THOUGHT);
  if (end >= 0) return text.slice(end + END_OF_THOUGHT.length);
  return text.trimStart().startsWith('<think>') ? '' : text;
}

function insideFence(text: string): string {
  const start = text.indexOf(FENCE);
  if (start < 0) return '';
  return text.slice(start + FENCE.length, text.lastIndexOf(FENCE)).replace(/^json/i, '');
}

export function parseObject(json: string): object | undefined {
  const value = parseJson(json.trim(), z.unknown());
  return isRecord(value) ? value : undefined;
}
