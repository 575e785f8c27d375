import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { readSkill, SKILL_FILE, SKILLS_FOLDER, type ReadSkill } from '@onduty/config';
import { entryOf, reasonOf } from '@onduty/kernel';
import { isSkillName, skillName } from '@onduty/skills';
import type { Notes } from './notes.js';
import type { Agent, OpenClaw } from './openclaw.js';
import { pathIn, withoutSecrets, workspaceOf } from './workspace.js';

/** OpenClaw looks this far below a root, so that skills can be grouped in folders. */
const MAX_DEPTH = 6;

/** Its metadata asks for programs or keys, or its text has commands for a shell. */
const NEEDS_A_SHELL = /\brequires["']?\s*:|```(?:bash|sh|shell|zsh)\b|\bscripts\//;

/** The skills that an agent uses, and their files by their paths in its employee's folder. */
export async function readSkills(
  openClaw: OpenClaw,
  agent: Agent,
  notes: Notes,
): Promise<{ names: string[]; files: Record<string, string> }> {
  const files: Record<string, string> = {};
  const taken = new Set<string>();
  for (const root of rootsOf(openClaw, agent)) {
    for (const dir of await skillsBelow(root)) {
      try {
        const read = await readSkill(dir);
        const name = read.declaredName || basename(dir);
        if (taken.has(skillName(name))) continue;
        checkUsable(openClaw, agent, name, dir);
        taken.add(skillName(name));
        Object.assign(files, carriedOver(openClaw, skillName(name), dir, read, notes));
      } catch (error) {
        notes.leftBehind.add(`a skill of ${agent.id}: ${reasonOf(error)}`);
      }
    }
  }

  const absent = allowedTo(openClaw, agent)?.filter((name) => !taken.has(skillName(name))) ?? [];
  if (absent.length > 0) notes.leftBehind.add(`the skills ${absent.join(', ')} of ${agent.id}`);
  if (taken.size > 0) {
    notes.toDo.add('Read the skills. They now guide turns with anybody who writes to the employee');
  }
  return { names: [...taken], files };
}

/** In OpenClaw's order: the first to have a name wins it. */
function rootsOf(openClaw: OpenClaw, agent: Agent): string[] {
  const workspace = workspaceOf(openClaw, agent);
  const shared = ['~/.agents/skills', 'skills', `agents/${agent.id}/agent/workshop-skills`];
  const extra = openClaw.settings.skills?.load?.extraDirs ?? [];
  return [
    join(workspace, 'skills'),
    join(workspace, '.agents/skills'),
    ...[...shared, ...extra].map((path) => pathIn(openClaw, path)),
  ];
}

async function skillsBelow(dir: string, depth = 0): Promise<string[]> {
  if (existsSync(join(dir, SKILL_FILE))) return [dir];
  // Most roots do not exist, and a file has nothing below it.
  const names = depth < MAX_DEPTH ? await readdir(dir).catch((): string[] => []) : [];
  const found = [];
  for (const name of names.filter((one) => !one.startsWith('.') && one !== 'node_modules').sort()) {
    found.push(...(await skillsBelow(join(dir, name), depth + 1)));
  }
  return found;
}

function allowedTo({ settings }: OpenClaw, agent: Agent): string[] | undefined {
  return agent.skills ?? settings.agents.defaults.skills ?? undefined;
}

function checkUsable(openClaw: OpenClaw, agent: Agent, name: string, dir: string): void {
  if (!isSkillName(skillName(name))) throw new Error(`${dir} has a name that cannot name a folder`);
  if (entryOf(openClaw.settings.skills?.entries ?? {}, name)?.enabled === false)
    throw new Error(`${dir} is disabled`);
  if (allowedTo(openClaw, agent)?.includes(name) === false)
    throw new Error(`${dir} is not in the agent's list of skills`);
}

function carriedOver(
  openClaw: OpenClaw,
  name: string,
  dir: string,
  { source, skill, warnings }: ReadSkill,
  notes: Notes,
): Record<string, string> {
  for (const warning of warnings) notes.leftBehind.add(warning);
  if (NEEDS_A_SHELL.test(source)) {
    notes.toDo.add(`The skill ${name} needs programs, which a skill cannot run. Add an executor`);
  }
  const texts = Object.entries({ [SKILL_FILE]: source, ...skill.files });
  return Object.fromEntries(
    texts.map(([path, text]) => [
      `${SKILLS_FOLDER}/${name}/${path}`,
      withoutSecrets(openClaw, join(dir, path), text, notes),
    ]),
  );
}
