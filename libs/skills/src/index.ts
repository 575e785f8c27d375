import type { LookupDefinition } from '@onduty/kernel';
import { loadSkill } from './load-skill.js';

export { SKILL_ACTIONS, SKILL_REFUSALS } from './actions/index.js';
export { removalOf } from './actions/remove-skill.js';
export { cannotLearn, listSkills } from './answers.js';
export { SKILL_EVENTS } from './events.js';
export { hasSkillKeyword } from './listening.js';
export { isSkillName, MAX_DESCRIPTION_CHARACTERS, MAX_NAME_CHARACTERS, skillName } from './name.js';
export { skillsSection } from './prompt.js';
export { approvedSkills, foldSkills, isInFolder } from './state.js';
export { folderSkills } from './visibility.js';

export const SKILL_LOOKUPS: LookupDefinition[] = [loadSkill];
