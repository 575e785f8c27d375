import { Address, freeText, id, writtenBy } from '@onduty/kernel';
import { z } from 'zod';

/** All that the manager approves. */
export const SkillText = z.object({
  name: freeText,
  description: freeText,
  instructions: freeText,
  /** A group's message that has one is read, although it does not address the employee. */
  keywords: z.array(freeText),
});

export const SKILL_EVENTS = {
  'skill.saved': writtenBy('coordinator', {
    skillId: id,
    ...SkillText.shape,
    /** Who proposed it. */
    person: id,
    /** Where they did, unless that was a direct chat. */
    group: Address.optional(),
  }),
  'skill.removed': writtenBy('coordinator', { skillId: id, replacedBy: id.optional() }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof SKILL_EVENTS> {}
}
