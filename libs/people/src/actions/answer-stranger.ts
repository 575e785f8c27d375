import { messages } from '../messages/index.js';
import {
  allow,
  entryOf,
  id,
  onlyFor,
  oversees,
  refuse,
  type ActionDefinition,
  type RuleContext,
  type ActionResult,
  type Ruling,
  type ActionContext,
} from '@onduty/kernel';
import { z } from 'zod';
import { memberOf, splitUser } from '../identity.js';
import { isKnownStranger } from '../state.js';
import { welcome } from '../strangers.js';

const AnswerStranger = z.object({
  type: z.literal('ANSWER_STRANGER'),
  stranger: id,
  admit: z.boolean(),
});
type AnswerStranger = z.infer<typeof AnswerStranger>;

export const answerStranger: ActionDefinition<AnswerStranger> = {
  schema: AnswerStranger,
  intention: (language) => messages[language].intentions.answerStranger(),
  onlyFrom: 'command',
  authorize,
  execute,
};

function authorize(context: RuleContext, { stranger, admit }: AnswerStranger): Ruling {
  const { config, people } = context.state;
  if (!oversees(context)) return onlyFor(config.manager);
  // Someone in `people` is always heard, so it would be untrue to say that they are blocked.
  if (!admit && memberOf(config, stranger)) return refuse('is-a-member');
  // The manager may know an id that has yet to knock, but not one on a channel that we lack.
  const exists =
    isKnownStranger(people, stranger) || entryOf(config.accounts, splitUser(stranger).channel);
  return exists ? allow('manager') : refuse('unknown-person');
}

function execute(context: ActionContext, { stranger, admit }: AnswerStranger): ActionResult {
  const { emit, locale } = context;
  const say = messages[locale.language];
  if (!admit) {
    return {
      facts: [emit('stranger.blocked', { stranger })],
      lines: [say.blocked({ stranger })],
    };
  }

  const facts = [emit('stranger.admitted', { stranger }), ...welcome(context, stranger)];
  return { facts, lines: [say.admitted({ stranger })] };
}
