import {
  DEFAULT_POOL,
  isRecord,
  ParameterType,
  type ListedTool,
  type ToolParameter,
} from '@onduty/kernel';
import { z } from 'zod';
import { pool } from './executors.js';
import { oneForm } from './runners.js';
import { checkCredentials, sandbox } from './sandbox.js';
import { expecting, section } from './section.js';
import { mcpServer, toolArguments } from './sources.js';
import { flag, listOf, named, oneOf, paragraph, text } from './values.js';

const described = paragraph.transform((description): ToolParameter => ({
  type: 'string',
  description,
  optional: false,
}));

const detailed = section({
  type: oneOf(ParameterType.options).default('string'),
  description: paragraph.optional(),
  enum: listOf(text)
    .refine((values) => values.length > 0, 'expected one or more values')
    .optional(),
  optional: flag.default(false),
}).refine((typed) => typed.enum === undefined || typed.type === 'string', {
  path: ['enum'],
  error: 'is only for the type string',
});

const parameter = oneForm<ToolParameter>([paragraph, detailed], (typed) =>
  typed === null || isRecord(typed) ? detailed : described,
);

const tool = section({
  description: paragraph,
  server: mcpServer,
  tool: text.optional(),
  parameters: z
    .record(text, parameter, expecting('indented "name: description" lines'))
    .prefault({}),
  arguments: toolArguments.optional(),
  allow: listOf(text).optional(),
  openWorld: flag.default(true),
  pool: pool.default(DEFAULT_POOL),
  sandbox: sandbox.optional(),
}).superRefine((typed, context) => {
  if ('env' in typed.server) return checkCredentials(typed.sandbox, [typed.server.env], context);
  if (typed.sandbox === undefined) return;
  const message = 'is only for a server that has a command; one with a url runs no program here';
  context.addIssue({ code: 'custom', path: ['sandbox'], message });
});

export const tools = named('tool', tool);

/** A tool goes by its key on its server, unless it says otherwise. */
export function toolsOf(typed: z.output<typeof tools>): Record<string, ListedTool> {
  return Object.fromEntries(
    Object.entries(typed).map(([name, one]) => [name, { ...one, tool: one.tool ?? name }]),
  );
}
