import type { Employee, Received } from '@onduty/kernel';
import { mentions } from '@onduty/text';
import { skillsFor } from './visibility.js';

/** Whether a message has a keyword of a skill that its sender may use there. */
export function hasSkillKeyword(state: Employee, { origin, data, at }: Received): boolean {
  if (origin.kind !== 'person' || state.skills.size === 0) return false;
  const viewer = { person: origin.person, address: data.address, viaToken: data.viaToken };
  return skillsFor(state, viewer, Date.parse(at))
    .flatMap(({ keywords }) => keywords)
    .some((keyword) => mentions(data.text, keyword));
}
