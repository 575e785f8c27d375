import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { removeSkill } from './remove-skill.js';
import { saveSkill } from './save-skill.js';

export const SKILL_ACTIONS = [saveSkill, removeSkill] as const;

export const SKILL_REFUSALS = defineRefusals(messages, {
  'unknown-skill': 'There is no such skill.',
  'skill-in-folder':
    "The skill with that name is in the employee's folder, and can only be changed or removed there.",
  'skill-changed': 'The skill with that name has changed since this was asked for.',
  'skill-from-stranger': 'Only a member of the team may propose or remove a skill.',
  'too-many-skills': 'An employee has at most 50 approved skills.',
});

declare module '@onduty/kernel' {
  interface ActionTable {
    skills: typeof SKILL_ACTIONS;
  }

  interface Refusals {
    skills: typeof SKILL_REFUSALS;
  }
}
