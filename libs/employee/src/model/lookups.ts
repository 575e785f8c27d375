import {
  addSpend,
  CALLS_PER_TURN,
  Fields,
  LookupFailed,
  LOOKUPS_PER_TURN,
  parseJson,
  RESULT_CHARACTERS,
  worstCase,
  type Found,
  type Lookup,
  type LookupContext,
  type LookupDefinition,
  type ModelConfig,
  type Prompt,
  type Spend,
  type Tool,
  type Use,
} from '@onduty/kernel';
import { clip } from '@onduty/text';
import { z } from 'zod';
import { toolSchemaOf, withoutNulls } from './tool-schema.js';

const tools = new WeakMap<LookupDefinition, Tool>();

export function toolOf(definition: LookupDefinition): Tool {
  const { name, description, schema } = definition;
  const tool = tools.get(definition) ?? { name, description, schema: toolSchemaOf(schema) };
  tools.set(definition, tool);
  return tool;
}

/** Each call repeats all that was read before it. */
export function mostOfTurn(model: ModelConfig, prompt: Prompt, offered: LookupDefinition[]): Spend {
  const first = worstCase(model, { ...prompt, aids: offered.map(toolOf) });
  // At worst, each character of a result is a token.
  const growth = 1 + (LOOKUPS_PER_TURN * RESULT_CHARACTERS) / first.tokens;
  const last = { tokens: first.tokens * growth, money: first.money * growth };
  const { tokens, money } = addSpend(first, last);
  return { tokens: Math.ceil((CALLS_PER_TURN * tokens) / 2), money: (CALLS_PER_TURN * money) / 2 };
}

/** Runs the look-up that a model called. Throws `LookupFailed`. */
export function* lookUp(
  context: LookupContext,
  offered: LookupDefinition[],
  use: Use,
): Lookup<Found> {
  const definition = offered.find(({ name }) => name === use.tool);
  if (!definition) throw new LookupFailed('There is no such tool.');
  const given = parseJson(use.arguments.trim() || '{}', Fields);
  if (!given) throw new LookupFailed('The arguments must be one JSON object.');
  const { data: fields, error } = definition.schema.safeParse(asMeant(given, definition));
  if (error) throw new LookupFailed(clip(z.prettifyError(error), 500));

  const running = definition.run(context, fields);
  return 'next' in running ? yield* running : running;
}

/** Models write "" for what they leave out, and "2" for a number. */
function asMeant(given: Record<string, unknown>, { schema }: LookupDefinition): unknown {
  const { issues = [] } = schema.safeParse(given).error ?? {};
  const wantsNumber = (key: string) =>
    issues.some(
      (one) => one.code === 'invalid_type' && one.expected === 'number' && one.path[0] === key,
    );
  const entries = Object.entries(given)
    .filter(([, value]) => value !== '')
    .map(([key, value]) => [
      key,
      typeof value === 'string' && wantsNumber(key) ? Number(value) : value,
    ]);
  return withoutNulls(Object.fromEntries(entries));
}
