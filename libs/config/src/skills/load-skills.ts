import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { reasonOf, type EmployeeConfig, type FolderSkill } from '@onduty/kernel';
import { isSkillName, MAX_NAME_CHARACTERS, skillName } from '@onduty/skills';
import { ConfigError } from '../config-error.js';
import { cannotRead, isFile } from '../folder.js';
import { readSkill } from './read-skill.js';
import { SKILL_FILE, skillFolders, SKILLS_FOLDER } from './tree.js';

const MAX_SKILLS = 100;
const NO_ROOM = "does not fit in what is left of the whole employee's size";

interface Loaded extends FolderSkill {
  dir: string;
}

/** An employee's skills, in at most `room` bytes. A bad one is left out, and costs no other. */
export async function loadSkills(
  employeeDir: string,
  room: number,
  warnings: string[],
): Promise<EmployeeConfig['skills']> {
  const loaded = new Map<string, Loaded>();
  for (const dir of await foldersIn(employeeDir, warnings)) {
    try {
      const name = freeNameOf(dir, loaded);
      const { skill, declaredName, warnings: noted } = await readSkill(dir);
      if (declaredName !== '' && skillName(declaredName) !== name) {
        noted.push(`${join(dir, SKILL_FILE)}: name: is not its folder's. The skill is "${name}"`);
      }
      warnings.push(...noted);
      loaded.set(name, { ...skill, dir });
    } catch (error) {
      warnings.push(`${reasonOf(error)}. This skill is left out`);
    }
  }
  const kept = thatFit(loaded, room, warnings);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

async function foldersIn(employeeDir: string, warnings: string[]): Promise<string[]> {
  const root = join(employeeDir, SKILLS_FOLDER);
  if (!existsSync(root)) return [];
  try {
    const names = await readdir(root).catch(cannotRead(root));
    const loose = names.filter((name) => /(?<!^readme)\.md$/i.test(name) && isFile(root, name));
    for (const name of loose) {
      warnings.push(`${join(root, name)}: is not read. A skill is ${root}/NAME/${SKILL_FILE}`);
    }
    return skillFolders(employeeDir);
  } catch (error) {
    warnings.push(`${reasonOf(error)}. Its skills are left out`);
    return [];
  }
}

function freeNameOf(dir: string, loaded: Map<string, Loaded>): string {
  const name = skillName(basename(dir));
  if (!isSkillName(name)) {
    throw new ConfigError(
      `${dir}: a folder's name is the skill's; expected up to ${MAX_NAME_CHARACTERS} letters, digits and "-"`,
    );
  }
  const other = loaded.get(name);
  if (other) throw new ConfigError(`${dir}: ${other.dir} has the name "${name}" already`);
  if (loaded.size === MAX_SKILLS) {
    throw new ConfigError(`${dir}: expected at most ${MAX_SKILLS} skills`);
  }
  return name;
}

/** Every skill's instructions come before any skill's files. */
function thatFit(loaded: Map<string, Loaded>, room: number, warnings: string[]) {
  let left = room - Buffer.byteLength(',"skills":{}');
  function takeRoom(key: string, value: unknown): boolean {
    const bytes = Buffer.byteLength(JSON.stringify({ [key]: value }));
    if (bytes > left) return false;
    left -= bytes;
    return true;
  }

  const skills = [...loaded].filter(([name, { dir, description, instructions }]) => {
    const fits = takeRoom(name, { description, instructions, files: {} });
    if (!fits) warnings.push(`${join(dir, SKILL_FILE)}: ${NO_ROOM}. This skill is left out`);
    return fits;
  });
  return skills.map(([name, { dir, description, instructions, files }]): [string, FolderSkill] => {
    const kept = Object.entries(files).filter(([path, text]) => {
      const fits = takeRoom(path, text);
      if (!fits) warnings.push(`${join(dir, path)}: ${NO_ROOM}. The skill goes without this file`);
      return fits;
    });
    return [name, { description, instructions, files: Object.fromEntries(kept) }];
  });
}
