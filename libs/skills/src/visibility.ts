import type { Employee, FolderSkill } from '@onduty/kernel';
import { canSee, isStranger, type Viewer } from '@onduty/people';
import { approvedSkills, isInFolder } from './state.js';

export interface Skill extends FolderSkill {
  name: string;
  keywords: string[];
}

/**
 * The skills that a turn may use. The folder's guide it with anybody, as `AGENTS.md` does, and win
 * a name. An approved one is the team's: a stranger has it only in the group where it was said.
 */
export function skillsFor(state: Employee, viewer: Viewer, now: number): Skill[] {
  const isMember = !isStranger(state.config, viewer.person);
  const approved = approvedSkills(state)
    .filter(({ name }) => !isInFolder(state, name))
    .filter(({ group }) => isMember || canSee(state, viewer, { people: [], address: group }, now));
  return [...folderSkills(state), ...approved.map((skill) => ({ ...skill, files: {} }))];
}

export function folderSkills({ config }: Employee): Skill[] {
  return Object.entries(config.skills ?? {}).map(([name, skill]) => ({
    ...skill,
    name,
    keywords: [],
  }));
}
