import {
  entryOf,
  type Employee,
  type EmployeeState,
  type EventData,
  type LogEvent,
} from '@onduty/kernel';
import { isSkillName } from './name.js';

/** One that was proposed in chat, and that the manager approved. */
export type ApprovedSkill = EventData<'skill.saved'> & { savedAt: string };

export function foldSkills({ skills }: EmployeeState, event: LogEvent): void {
  if (event.type === 'skill.removed') skills.delete(event.data.skillId);
  if (event.type === 'skill.saved')
    skills.set(event.data.skillId, { ...event.data, savedAt: event.at });
}

/** One whose author was forgotten has lost its name with its words, and is no longer a skill. */
export function approvedSkills({ skills }: Employee): ApprovedSkill[] {
  return [...skills.values()].filter(({ name }) => isSkillName(name));
}

export function findApproved(state: Employee, name: string): ApprovedSkill | undefined {
  return approvedSkills(state).find((skill) => skill.name === name);
}

export function isInFolder({ config }: Employee, name: string): boolean {
  return entryOf(config.skills ?? {}, name) !== undefined;
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    /** By id. Those of the employee's folder are in its configuration. */
    skills: Map<string, ApprovedSkill>;
  }
}
