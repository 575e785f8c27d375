import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { reasonOf } from '@onduty/kernel';
import { maskSecrets } from '@onduty/secrets';
import { readText } from './files.js';
import type { Notes } from './notes.js';
import type { Agent, OpenClaw } from './openclaw.js';
import { secretsIn } from './secrets.js';

const MAX_FILE_BYTES = 200_000;

export const EXECUTOR_FILES = ['AGENTS.md', 'IDENTITY.md', 'SOUL.md', 'TOOLS.md'];
export const EMPLOYEE_FILES = [...EXECUTOR_FILES, 'USER.md', 'MEMORY.md'];

export function defaultAgent({ agents }: OpenClaw): Agent | undefined {
  return agents.find((agent) => agent.default) ?? agents[0];
}

/** The wanted files that an agent's workspace has, with their secrets masked. */
export async function readWorkspace(
  openClaw: OpenClaw,
  agent: Agent,
  wanted: string[],
  notes: Notes,
  readElsewhere: string[] = [],
): Promise<Record<string, string>> {
  const dir = workspaceOf(openClaw, agent);
  const present = await readdir(dir).catch((error: unknown): string[] => {
    notes.leftBehind.add(`the workspace of ${agent.id} (${reasonOf(error)})`);
    return [];
  });
  const others = present.filter(
    (name) => ![...wanted, ...readElsewhere].includes(name) && !name.startsWith('.'),
  );
  if (others.length > 0) notes.leftBehind.add(`in ${dir}: ${others.join(', ')}`);

  const files: Record<string, string> = {};
  for (const name of wanted.filter((one) => present.includes(one))) {
    const path = join(dir, name);
    try {
      files[name] = withoutSecrets(openClaw, path, await readText(path, MAX_FILE_BYTES), notes);
    } catch (error) {
      notes.leftBehind.add(reasonOf(error));
    }
  }
  return files;
}

export function withoutSecrets({ settings }: OpenClaw, path: string, text: string, notes: Notes) {
  const masked = maskSecrets(text, secretsIn(settings));
  if (masked !== text) notes.leftBehind.add(`the secrets in ${path}, now "[secret]"`);
  return masked;
}

/** As OpenClaw reads a path, with the configuration's folder standing for its state directory. */
export function pathIn({ file }: OpenClaw, path: string): string {
  return resolve(dirname(file), path.replace(/^~(?=$|[\\/])/, homedir));
}

export function workspaceOf(openClaw: OpenClaw, agent: Agent): string {
  const expand = (path: string) => pathIn(openClaw, path);
  if (agent.workspace) return expand(agent.workspace);

  const shared = openClaw.settings.agents.defaults.workspace;
  if (agent === defaultAgent(openClaw)) return expand(shared ?? 'workspace');
  const id = agent.id.toLowerCase();
  return expand(shared ? join(shared, id) : `workspace-${id}`);
}
