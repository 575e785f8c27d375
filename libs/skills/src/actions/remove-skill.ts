import {
  allow,
  freeText,
  id,
  needsApproval,
  oversees,
  proposedName,
  refuse,
  type ActionContext,
  type ActionResult,
  type ApprovableDefinition,
  type Employee,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { isStranger } from '@onduty/people';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { skillName } from '../name.js';
import { findApproved, isInFolder } from '../state.js';

const RemoveSkill = z.object({
  type: z.literal('REMOVE_SKILL'),
  name: freeText,
  /** The approved skill that had the name when this was asked for, if one did. */
  skillId: id.optional(),
});
type RemoveSkill = z.infer<typeof RemoveSkill>;

const ProposedRemoval = z.object({ type: z.literal('REMOVE_SKILL'), name: proposedName });

export const removeSkill: ApprovableDefinition<RemoveSkill> = {
  schema: RemoveSkill,
  intention: (language) => messages[language].intentions.remove(),
  tool: {
    schema: ProposedRemoval,
    resolve: ({ state }, { name }: z.infer<typeof ProposedRemoval>) => removalOf(state, name),
  },
  authorize,
  execute,

  approval: {
    lines: ({ locale }, { name }) => [messages[locale.language].approval.remove({ name })],
    card: (_, { name }) => ({ kind: 'skill', name }),
  },

  subjects: (_, { name }) => [`skill:${name}`],
  // It may have been meant to give way to the refused one.
  dependsOn: (_, __, refused) => refused.some(({ type }) => type === 'SAVE_SKILL'),
  words: (_, { name }) => name,
  label: ({ locale }) => messages[locale.language].label(),
};

export function removalOf(state: Employee, typed: string): RemoveSkill {
  const name = skillName(typed);
  return { type: 'REMOVE_SKILL', name, skillId: findApproved(state, name)?.skillId };
}

function authorize(context: RuleContext, { name, skillId }: RemoveSkill): Ruling {
  const { state, authority, decision } = context;
  if (!authority.attended) return refuse('unattended');
  if (!authority.operator && isStranger(state.config, authority.person))
    return refuse('skill-from-stranger');
  if (skillId === undefined || !state.skills.has(skillId))
    return refuse(isInFolder(state, name) ? 'skill-in-folder' : 'unknown-skill');
  return oversees(context) && decision.data.by !== 'model'
    ? allow('skill')
    : needsApproval('skill', [state.config.manager]);
}

function execute({ state, emit, locale }: ActionContext, action: RemoveSkill): ActionResult {
  const { name, skillId } = action;
  const say = messages[locale.language];
  // It may have been replaced or removed while the approval waited.
  if (skillId === undefined || !state.skills.has(skillId))
    return { facts: [], lines: [say.refusals['skill-changed']()] };
  return { facts: [emit('skill.removed', { skillId })], lines: [say.removed({ name })] };
}
