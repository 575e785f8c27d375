import type { Tool } from '@onduty/kernel';
import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** The parser enforces these. Here they cost tokens, and llama.cpp cannot build a grammar from them. */
const LIMITS = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minimum', 'maximum'] as const;

/** What a model is shown of a schema. It is kept short, so that a small model can follow it. */
export function toolSchemaOf(
  source: z.ZodType,
  shorten?: (source: z.core.$ZodType, schema: JsonSchema) => void,
): Tool['schema'] {
  const schema = z.toJSONSchema(source, {
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      for (const keyword of [...LIMITS, 'default']) Reflect.deleteProperty(jsonSchema, keyword);
      shorten?.(zodSchema, jsonSchema);
    },
  });
  delete schema.$schema;
  return schema;
}

/** Models write null for what they leave out. */
export function withoutNulls(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (_, inner: unknown) => inner ?? undefined));
}
