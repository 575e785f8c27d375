import { join } from '@onduty/i18n';
import {
  allow,
  freeText,
  id,
  onlyFor,
  oversees,
  policyOf,
  refuse,
  type ActionContext,
  type ActionDefinition,
  type ActionResult,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { z } from 'zod';
import { memberOf, splitUser } from '../identity.js';
import { messages } from '../messages/index.js';
import { hasChannel } from '../parties.js';
import { withMember } from '../policy-edits.js';
import { welcome } from '../strangers.js';
import { isTaken } from '../taken-names.js';

/** A `user` is `<channel>:<id>`. */
const AddMember = z.object({ type: z.literal('ADD_MEMBER'), user: id, name: freeText });
type AddMember = z.infer<typeof AddMember>;

export const addMember: ActionDefinition<AddMember> = {
  schema: AddMember,
  intention: (language) => messages[language].intentions.addMember(),
  onlyFrom: 'command',
  authorize,
  execute,
};

function authorize(context: RuleContext, { user, name }: AddMember): Ruling {
  const { config } = context.state;
  if (!oversees(context)) return onlyFor(config.manager);
  if (memberOf(config, user)) return refuse('no-change');
  if (!hasChannel(config, splitUser(user).channel)) return refuse('unknown-person');
  return isTaken(config, name) ? refuse('name-taken') : allow('manager');
}

function execute(context: ActionContext, { user, name }: AddMember): ActionResult {
  const { state, emit, locale } = context;
  const { facts } = context.ports.changePolicy(
    context,
    withMember(policyOf(state.config), user, name),
    'added in chat',
  );
  const waiting = context.ports.approvalCodesOf(state, user);
  const say = messages[locale.language];
  return {
    facts: [...facts, emit('stranger.admitted', { stranger: user }), ...welcome(context, user)],
    lines: [
      say.added({ name, id: user }),
      ...(waiting.length > 0
        ? [say.stillWaiting({ codes: join(waiting, 'comma', locale.language) })]
        : []),
    ],
  };
}
