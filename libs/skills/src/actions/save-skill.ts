import { join, type Language } from '@onduty/i18n';
import {
  id,
  Malformed,
  needsApproval,
  proposedText,
  quoted,
  refuse,
  WHOLE_TEAM,
  type ActionContext,
  type ActionResult,
  type ApprovableDefinition,
  type ApprovalView,
  type Employee,
  type ProposalContext,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { isStranger } from '@onduty/people';
import { asPlainText } from '@onduty/text';
import { z } from 'zod';
import { SkillText } from '../events.js';
import { messages } from '../messages/index.js';
import { isSkillName, MAX_DESCRIPTION_CHARACTERS, skillName } from '../name.js';
import { approvedSkills, findApproved, isInFolder } from '../state.js';

const MAX_APPROVED_SKILLS = 50;

const SaveSkill = z.object({
  type: z.literal('SAVE_SKILL'),
  skillId: id,
  ...SkillText.shape,
  /** The skill that had the name when this was proposed. */
  replaces: id.optional(),
});
type SaveSkill = z.infer<typeof SaveSkill>;

const ProposedSkill = z.object({
  type: z.literal('SAVE_SKILL'),
  name: z.string(),
  description: proposedText(MAX_DESCRIPTION_CHARACTERS),
  instructions: proposedText(4000),
  keywords: z.array(proposedText(40).min(2)).max(5).optional(),
});

export const saveSkill: ApprovableDefinition<SaveSkill> = {
  schema: SaveSkill,
  intention: (language) => messages[language].intentions.save(),
  tool: { schema: ProposedSkill, resolve },
  authorize,
  execute,

  approval: {
    lines,
    card: (_, { name, description, instructions, keywords, replaces }) => ({
      kind: 'skill',
      name,
      text: { description, instructions, keywords, replaces: replaces !== undefined },
    }),
  },

  subjects: (_, { name }) => [`skill:${name}`],
  followsUp: () => true,
  readers: () => [WHOLE_TEAM],
  words: (_, { name, description, instructions, keywords }) =>
    [name, description, instructions, ...keywords].join('\n'),
  label: ({ locale }) => messages[locale.language].label(),
};

function resolve(
  { state, tick }: ProposalContext,
  proposed: z.infer<typeof ProposedSkill>,
): SaveSkill {
  const name = skillName(visible(proposed.name));
  if (!isSkillName(name)) throw new Malformed("A skill's name has 1 to 64 letters, digits and -.");
  return {
    type: 'SAVE_SKILL',
    skillId: tick.newId(),
    name,
    description: visible(proposed.description),
    instructions: visible(proposed.instructions),
    keywords: (proposed.keywords ?? []).map(visible),
    replaces: findApproved(state, name)?.skillId,
  };
}

/** A model would read characters that the manager cannot see. */
function visible(text: string): string {
  return text.replace(/\p{Default_Ignorable_Code_Point}/gu, '');
}

/** The manager's own proposal waits too, since its words are a model's. */
function authorize({ state, authority }: RuleContext, action: SaveSkill): Ruling {
  if (!authority.attended) return refuse('unattended');
  if (authority.person === undefined) return refuse('needs-a-person');
  if (isStranger(state.config, authority.person)) return refuse('skill-from-stranger');
  const obstacle = obstacleTo(state, action);
  return obstacle ? refuse(obstacle) : needsApproval('skill', [state.config.manager]);
}

function obstacleTo(state: Employee, { name, replaces }: SaveSkill) {
  if (isInFolder(state, name)) return 'skill-in-folder';
  const current = findApproved(state, name);
  if (current) return current.skillId === replaces ? undefined : 'skill-changed';
  return approvedSkills(state).length < MAX_APPROVED_SKILLS ? undefined : 'too-many-skills';
}

function lines({ locale: { language } }: ApprovalView, action: SaveSkill): string[] {
  const { approval } = messages[language];
  const { name, description, instructions, keywords, replaces } = action;
  return [
    replaces === undefined ? approval.add({ name }) : approval.replace({ name }),
    approval.description({ text: shown(description) }),
    approval.instructions(),
    ...instructions
      .split('\n')
      .filter((line) => line.trim() !== '')
      .map(shown),
    whenUsed(keywords, language),
    approval.noAuthority(),
  ];
}

/** Markdown would hide a link's address from the manager. */
function shown(text: string): string {
  return quoted(asPlainText(text));
}

function whenUsed(keywords: string[], language: Language): string {
  const say = messages[language];
  if (keywords.length === 0) return say.whenAddressed();
  return say.whenOverheard({ keywords: join(keywords.map(shown), 'or', language) });
}

function execute({ state, emit, party, locale }: ActionContext, action: SaveSkill): ActionResult {
  const say = messages[locale.language];
  // Things may have changed while the approval waited.
  const obstacle = obstacleTo(state, action);
  if (obstacle) return { facts: [], lines: [say.refusals[obstacle]()] };

  const { skillId, name, description, instructions, keywords } = action;
  const { recipient, address } = party;
  const old = findApproved(state, name);
  const removed = old ? [emit('skill.removed', { skillId: old.skillId, replacedBy: skillId })] : [];
  const saved = emit('skill.saved', {
    skillId,
    name,
    description,
    instructions,
    keywords,
    person: recipient.person,
    group: address.group ? { ...address, thread: undefined } : undefined,
  });
  return {
    facts: [...removed, saved],
    lines: [say.saved({ name }), whenUsed(keywords, locale.language)],
  };
}
