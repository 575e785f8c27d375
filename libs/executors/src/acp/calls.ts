// What an agent's request is, in the words that an approver is shown.
import { readlink, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { isRecord, parseJson, type ToolCall } from '@onduty/kernel';
import { isWithin } from '@onduty/sandbox';
import { z } from 'zod';

const RUN = 'run';

/** Keys that change each time that a model makes the same call, and not what it does. */
const INCIDENTAL =
  /^(description|justification|reason|timeout(_ms)?|(call|turn|item|approval)_?id)$/i;

/** The names that agents give to the tool `run` of the MCP server `onduty`. */
const OUR_TOOL = /^((mcp__|mcp\.)?onduty(__|[._/])run|run \(onduty MCP Server\))$/;

const GIT = String.raw`(?:^|[;&|(\n"]) ?git(?: -[Cc] \S{1,200}){0,5} `;
const OUTWARD = new RegExp(
  String.raw`${GIT}(?:push\b|(?:branch|tag)(?: [^\s;&|]{1,200}){0,5} (?:-[a-z]?[dD][a-z]?|--delete)\b)`,
);

/** A command that the worker runs for the agent. */
export function callToRun(command: string): ToolCall {
  return { tool: RUN, arguments: JSON.stringify({ command }) };
}

export function commandIn({ tool, arguments: json }: ToolCall): string | undefined {
  return tool === RUN ? parseJson(json, z.object({ command: z.string() }))?.command : undefined;
}

/** A call of one of the agent's own tools. */
export function callOf(request: ToolCallUpdate): ToolCall {
  const { kind, title, rawInput, content, locations } = request;
  const input = Object.entries(isRecord(rawInput) ? rawInput : { input: rawInput })
    .filter(([key, value]) => value !== undefined && !INCIDENTAL.test(key))
    .sort(([one], [other]) => one.localeCompare(other));
  const changes = content?.flatMap((part) =>
    part.type === 'diff' ? { path: part.path, from: part.oldText, to: part.newText } : [],
  );
  const shown =
    input.length > 0
      ? Object.fromEntries(input)
      : {
          title,
          ...(changes?.length ? { changes } : { paths: locations?.map(({ path }) => path) }),
        };
  // Input alone does not say which of its other tools it is for.
  const isNamed = input.length === 0 || (kind && kind !== 'other');
  return {
    tool: kind ?? 'other',
    arguments: JSON.stringify(isNamed ? shown : { title, input: shown }),
  };
}

export function shellLineOf({ rawInput, title }: ToolCallUpdate): string {
  const command = isRecord(rawInput) ? rawInput.command : undefined;
  if (Array.isArray(command)) return command.join(' ').replace(/^\S+ -l?c /, '');
  return typeof command === 'string' ? command : (title ?? '');
}

/** It only saves the agent a try: what it misses runs in the sandbox, where it cannot take effect. */
export function looksOutward(command: string): boolean {
  return OUTWARD.test(command.trim());
}

/** The title of a shell's call may be a model's words, so there it proves nothing. */
export function isOurTool({ name, title, kind, rawInput }: ToolCallUpdate): boolean {
  const isShell = kind === 'execute' && isRecord(rawInput) && 'command' in rawInput;
  return OUR_TOOL.test(name ?? (isShell ? '' : (title ?? '')));
}

export function pathsOf({ locations, content }: ToolCallUpdate): string[] {
  const changed = content?.flatMap((part) => (part.type === 'diff' ? part.path : [])) ?? [];
  return [...changed, ...(locations?.map(({ path }) => path) ?? [])];
}

export async function liesWithin(
  paths: string[],
  cwd: string,
  folders: string[],
): Promise<boolean> {
  const real = await Promise.all(paths.map((path) => realPathOf(resolve(cwd, path))));
  return real.every((path) => folders.some((folder) => isWithin(path, folder)));
}

/** Follows links as far as the path exists. */
async function realPathOf(path: string): Promise<string> {
  const real = await realpath(path).catch(() => undefined);
  if (real !== undefined) return real;
  // A link to nothing may lead anywhere.
  const isLink = await readlink(path).then(Boolean, () => false);
  return isLink ? sep : join(await realPathOf(dirname(path)), basename(path));
}
