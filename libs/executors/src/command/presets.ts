import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '@onduty/kernel';
import type { Assignment } from '@onduty/tasks';
import { z } from 'zod';
import { FULL_REPORT_SCHEMA, REPORT_SCHEMA } from '../report.js';
import type { Protocol } from './protocol.js';

/** These programs print all that they read and do, of which only the end is kept. */
const MAX_TRANSCRIPT_BYTES = 100_000_000;

function promptFor({ contract, writes }: Assignment): string {
  return [
    'Do the delegated_goal of this contract, within its constraints.',
    'If input_context.rollback is true, undo that work instead, as rollback_hint says.',
    writes ? 'Change only what the goal needs.' : 'Change nothing: this task is read-only.',
    'Nobody can answer you while you work. If you must ask, report "blocked" with the question.',
    'An artifact is text, or the name of a file that you left in the working directory.',
    JSON.stringify(contract),
  ].join('\n');
}

const tokens = z.int().nonnegative().catch(0);

const ClaudeLine = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('assistant'),
    message: z.object({
      content: z.array(z.object({ text: z.string().optional(), name: z.string().optional() })),
    }),
  }),
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().default(''),
    errors: z.array(z.string()).catch([]),
    structured_output: z.unknown().optional(),
    total_cost_usd: z.number().nonnegative().catch(0),
    usage: z
      .object({ input_tokens: tokens, cache_creation_input_tokens: tokens, output_tokens: tokens })
      .optional(),
  }),
]);

export function claudeCode(assignment: Assignment): Protocol {
  const { writes, allowance } = assignment;
  const tools = writes ? 'Read,Glob,Grep,Edit,Write,Bash' : 'Read,Glob,Grep';
  let conclusion: ReturnType<Protocol['conclude']> = { problem: 'Claude Code gave no result.' };
  return {
    args: [
      ...['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
      ...['--json-schema', JSON.stringify(FULL_REPORT_SCHEMA)],
      // `--tools` decides which exist. `--allowedTools` only approves them.
      ...['--tools', tools, '--allowedTools', tools, '--permission-mode', 'dontAsk'],
      // Settings in or above the directory can run commands.
      ...['--setting-sources', '', '--strict-mcp-config'],
      ...(allowance.money === undefined ? [] : ['--max-budget-usd', String(allowance.money)]),
    ],
    input: promptFor(assignment),
    maxOutputBytes: MAX_TRANSCRIPT_BYTES,
    read(line) {
      const data = parseJson(line.trim(), ClaudeLine);
      if (data === undefined) return {};
      if (data.type === 'assistant') {
        return { text: data.message.content.map(({ text, name }) => text ?? name).join(' ') };
      }
      const why = [data.result, ...data.errors].join('\n').trim() || data.subtype;
      conclusion =
        data.subtype === 'success' && !data.is_error
          ? reportIn(data.result, data.structured_output)
          : { problem: `Claude Code failed: ${why}` };
      const used = Object.values(data.usage ?? {}).reduce((sum, count) => sum + count, 0);
      return { usage: { tokens: used, money: data.total_cost_usd } };
    },
    conclude: () => conclusion,
  };
}

const CodexLine = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('item.completed'),
    item: z.object({
      type: z.string(),
      text: z.string().optional(),
      command: z.string().optional(),
    }),
  }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: tokens, output_tokens: tokens }),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal('error'), message: z.string() }),
]);

export async function codex(assignment: Assignment, directory: string): Promise<Protocol> {
  const schemaFile = join(directory, '.report-schema.json');
  await writeFile(schemaFile, JSON.stringify(REPORT_SCHEMA));
  let answer = '';
  let conclusion: ReturnType<Protocol['conclude']> = { problem: 'Codex gave no result.' };
  return {
    args: [
      ...['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--output-schema', schemaFile],
      ...['--sandbox', assignment.writes ? 'workspace-write' : 'read-only'],
    ],
    input: promptFor(assignment),
    maxOutputBytes: MAX_TRANSCRIPT_BYTES,
    read(line) {
      const data = parseJson(line.trim(), CodexLine);
      if (data === undefined) return {};
      if (data.type === 'item.completed') {
        const { type, text, command } = data.item;
        if (type === 'agent_message') answer = text ?? '';
        return { text: text ?? command ?? type };
      }
      if (data.type === 'turn.completed') {
        conclusion = reportIn(answer);
        return { usage: { tokens: data.usage.input_tokens + data.usage.output_tokens, money: 0 } };
      }
      const { message } = data.type === 'error' ? data : data.error;
      conclusion = { problem: `Codex failed: ${message}` };
      return {};
    },
    conclude: () => conclusion,
  };
}

function reportIn(text: string, structured?: unknown): ReturnType<Protocol['conclude']> {
  const report = structured ?? parseJson(text.trim(), z.unknown());
  return report === undefined ? { problem: `It gave no report, but said: ${text}` } : { report };
}
