import {
  AgentPreset,
  EmployeeId,
  isRecord,
  type McpServer,
  type Runner,
  type Verification,
} from '@onduty/kernel';
import { z } from 'zod';
import { HINTS } from './hints.js';
import { count } from './numbers.js';
import { host, path } from './places.js';
import { token, url } from './secrets.js';
import { expecting, section } from './section.js';
import { key, listOf, named, oneOf, paragraph, text } from './values.js';

const EXPECTED_COMMAND = 'a list of the program and its arguments, such as [node, release.js]';
const ADAPTERS = { 'claude-code': 'claude-agent-acp', codex: 'codex-acp' };

const preset = oneOf(AgentPreset.options);

const argument = z
  .string(expecting('text. Put it in quotes'))
  .regex(/^[^\0\p{Cs}]*$/u, 'expected text without control characters');

/** No shell splits a line into words, so only a program without arguments can do without a list. */
const command = z.preprocess(
  (value) => (typeof value === 'string' && !/\s/.test(value) ? [value] : value),
  z
    .array(argument, expecting(EXPECTED_COMMAND))
    .refine(([program]) => Boolean(program), `expected ${EXPECTED_COMMAND}`),
);

function variables(what: string, name: RegExp) {
  const names = z.string().regex(name, `expected the name of ${what}`);
  return z.record(names, argument, expecting('indented "NAME: value" lines')).prefault({});
}

const env = variables('an environment variable', /^[A-Za-z_]\w*$/);
const headers = variables('an HTTP header', /^[\w-]+$/);

/** Reads a value by the one of its forms that `choose` picks, whose errors say more than a union's. */
export function oneForm<Value>(forms: z.ZodType[], choose: (typed: unknown) => z.ZodType<Value>) {
  return z
    .unknown()
    .transform((typed, context): Value => {
      const { data, error } = choose(typed).safeParse(typed);
      for (const issue of error?.issues ?? []) context.addIssue({ ...issue });
      return error ? z.NEVER : data;
    })
    .register(HINTS, { forms });
}

const remoteServer = section({ url, headers });
const localServer = section({ command, env });
const mcpServer = oneForm<McpServer>([localServer, remoteServer], (typed) =>
  isRecord(typed) && 'url' in typed ? remoteServer : localServer,
);

const byModel = oneOf<'model'>(['model']);
const byCommand = command.transform((command) => ({ command }));
export const verification = oneForm<Verification>([byModel, byCommand], (typed) =>
  byModel.safeParse(typed).success ? byModel : byCommand,
);

/** The keys that are particular to each kind of executor. */
export const RUNNERS = {
  command: { command, env },
  acp: {
    command: command.optional(),
    preset: preset.optional(),
    env,
    workspace: text.optional(),
    commands: section({
      writes: listOf(path).prefault([]),
      hosts: listOf(host).prefault([]),
      approved: listOf(argument).prefault([]),
    }).prefault({}),
  },
  agent: {
    instructions: paragraph.default(''),
    mcp: named('MCP server', mcpServer).prefault({}),
    maxSteps: count.prefault('20'),
  },
  a2a: { url, token: token.optional() },
  human: { person: key },
  employee: {
    employee: key.refine(
      (id) => EmployeeId.safeParse(id).success,
      "expected an employee's id, which is the name of its folder",
    ),
    executor: key.optional(),
  },
};

type Kind = Runner['kind'];
export type TypedRunner = {
  [Name in Kind]: { kind: Name } & z.output<z.ZodObject<(typeof RUNNERS)[Name]>>;
}[Kind];

/** A preset brings its own program. */
export function runnerOf(typed: TypedRunner, context: z.RefinementCtx): Runner {
  if (typed.kind !== 'acp') return typed;
  const command = typed.command ?? (typed.preset && [ADAPTERS[typed.preset]]);
  if (command !== undefined) return { ...typed, command };

  const message = `is missing; expected ${EXPECTED_COMMAND}, or a preset`;
  context.addIssue({ code: 'custom', path: ['command'], message });
  return z.NEVER;
}

/** `kind: codex` and `{ kind: command, preset: codex }` are short for `{ kind: acp, preset: codex }`. */
export function withoutShortName(typed: unknown): unknown {
  if (!isRecord(typed)) return typed;
  const named = preset.safeParse(typed.kind).data;
  if (named) return { ...typed, kind: 'acp', preset: named };
  const isCommand = oneOf(['command']).safeParse(typed.kind).success;
  return isCommand && 'preset' in typed ? { ...typed, kind: 'acp' } : typed;
}
