import { isRecord, mapValues } from '@onduty/kernel';
import { z } from 'zod';
import { expecting } from './section.js';

const OUTPUT_LIMITS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'];
/** With these changed, a reply could not be read, or would cost more than was reserved. */
const RESERVED = ['model', 'messages', 'input', 'system', 'tools', 'stream', 'n', ...OUTPUT_LIMITS];

const BOOLEAN_OR_NUMBER = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?)$/i;

/** The file's reader takes every scalar as text, and no schema here says what a provider wants. */
function typed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(typed);
  if (isRecord(value)) return mapValues(value, typed);
  const isLiteral = typeof value === 'string' && BOOLEAN_OR_NUMBER.test(value);
  return isLiteral ? JSON.parse(value.toLowerCase()) : value;
}

export const extraBody = z
  .record(z.string(), z.unknown(), expecting('indented "field: value" lines'))
  .superRefine((fields, context) => {
    for (const [name, value] of Object.entries(fields)) {
      const refuse = (message: string) =>
        context.addIssue({ code: 'custom', path: [name], message });
      if (RESERVED.includes(name)) {
        const instead = OUTPUT_LIMITS.includes(name) ? '. Use maxOutputTokens' : '';
        refuse(`Onduty sets this field itself${instead}`);
      } else if (JSON.stringify(value).includes('${')) {
        refuse('expected a plain value; only URLs and secrets read ${NAME}');
      }
    }
  })
  .transform((fields) => mapValues(fields, typed));
