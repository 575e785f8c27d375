import { messages } from '../messages/index.js';
import {
  allow,
  ChannelName,
  entryOf,
  id,
  mustGet,
  policyOf,
  refuse,
  type ActionDefinition,
  type RuleContext,
  type ActionResult,
  type Ruling,
  type ActionContext,
} from '@onduty/kernel';
import { z } from 'zod';
import { identify, nameOf } from '../identity.js';
import { withUser } from '../policy-edits.js';

const Pair = z.object({
  type: z.literal('PAIR'),
  digest: z.string(),
  channel: ChannelName,
  userId: id,
});
type Pair = z.infer<typeof Pair>;

export const pair: ActionDefinition<Pair> = {
  schema: Pair,
  intention: (language) => messages[language].intentions.pair(),
  onlyFrom: 'command',
  authorize,
  execute,
};

function authorize({ state: { config, people }, now }: RuleContext, action: Pair): Ruling {
  const offer = people.pairings.get(action.digest);
  if (!offer || now >= offer.expiresAt) return refuse('unknown-pairing');
  const known = identify(config, action.channel, action.userId);
  const isAnother = known !== offer.person && entryOf(config.people, known) !== undefined;
  return isAnother ? refuse('paired-already') : allow('pairing-code');
}

/** An id carries its person's rights, so adding one makes a new version of the policy. */
function execute(context: ActionContext, { digest, channel, userId }: Pair): ActionResult {
  const { state, emit, locale } = context;
  const { person } = mustGet(state.people.pairings, digest, 'pairing');
  const policy = policyOf(state.config);
  const isNew = entryOf(policy.people, person)?.channels[channel] !== userId;
  const changed = isNew
    ? context.ports.changePolicy(
        { ...context, actor: undefined },
        withUser(policy, { person, channel, userId }),
        'paired by a one-time code',
      ).facts
    : [];

  return {
    facts: [...changed, emit('pairing.completed', { digest, person, channel, userId })],
    lines: [messages[locale.language].paired({ name: nameOf(state.config, person) })],
  };
}
