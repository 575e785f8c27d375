import { messages } from '../messages/index.js';
import {
  allow,
  id,
  onlyFor,
  oversees,
  policyOf,
  refuse,
  type ActionDefinition,
  type RuleContext,
  type ActionResult,
  type Ruling,
  type ActionContext,
} from '@onduty/kernel';
import { z } from 'zod';
import { nameOf, personOf } from '../identity.js';
import { withoutPerson } from '../policy-edits.js';

const RemoveMember = z.object({ type: z.literal('REMOVE_MEMBER'), person: id });
type RemoveMember = z.infer<typeof RemoveMember>;

export const removeMember: ActionDefinition<RemoveMember> = {
  schema: RemoveMember,
  intention: (language) => messages[language].intentions.removeMember(),
  onlyFrom: 'command',
  authorize,
  execute,
};

function authorize(context: RuleContext, { person }: RemoveMember): Ruling {
  const { config } = context.state;
  if (!oversees(context)) return onlyFor(config.manager);
  const member = personOf(config, person);
  if (!member) return refuse('unknown-person');
  if (person === config.manager) return refuse('not-permitted');
  return member.addedAs === undefined ? refuse('member-in-file') : allow('manager');
}

function execute(context: ActionContext, { person }: RemoveMember): ActionResult {
  const { state, locale } = context;
  const { facts } = context.ports.changePolicy(
    context,
    withoutPerson(policyOf(state.config), person),
    'removed in chat',
  );
  return {
    facts,
    lines: [messages[locale.language].removed({ name: nameOf(state.config, person), id: person })],
  };
}
