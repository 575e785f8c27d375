// Each wait of a session is a file, and the wait is over when the file is gone.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { AGENT_NAMES } from './agents.js';

/** The part of a hook's input that Claude Code and Codex share. */
export const HookInput = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  /** Present for a subagent. */
  agent_id: z.nullish(z.string()),
  cwd: z.string(),
  transcript_path: z.nullish(z.string()),
  tool_name: z.optional(z.string()),
  tool_input: z.optional(z.unknown()),
  last_assistant_message: z.nullish(z.string()),
  message: z.nullish(z.string()),
});
export type HookInput = z.infer<typeof HookInput>;

const Wait = z.object({
  agent: z.enum(AGENT_NAMES),
  input: HookInput,
  pids: z.array(z.int()),
  terminals: z.array(z.string()),
});
export type Wait = z.infer<typeof Wait>;

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 16);
const folderIn = (directory: string) => join(directory, 'waits');
const ofSession = ({ session_id }: HookInput) => `${digest(session_id)}.`;
/** A subagent may go on waiting while its session moves on. */
const ofAgent = (input: HookInput) => `${ofSession(input)}${digest(input.agent_id ?? '')}.`;

function filesOf(directory: string, prefix: string): string[] {
  const folder = folderIn(directory);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(prefix)).map((name) => join(folder, name));
}

export function beginWait(directory: string, wait: Wait): string {
  mkdirSync(folderIn(directory), { recursive: true, mode: 0o700 });
  const file = join(folderIn(directory), ofAgent(wait.input) + randomUUID());
  writeFileSync(file, JSON.stringify(wait), { mode: 0o600 });
  return file;
}

export function readWait(file: string): Wait {
  return Wait.parse(JSON.parse(readFileSync(file, 'utf8')));
}

export function isWaiting(directory: string, input: HookInput): boolean {
  return filesOf(directory, ofSession(input)).length > 0;
}

export function endWaits(directory: string, input: HookInput): void {
  const prefix = input.hook_event_name === 'SessionEnd' ? ofSession(input) : ofAgent(input);
  for (const file of filesOf(directory, prefix)) rmSync(file, { force: true });
}
