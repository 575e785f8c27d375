import {
  allow,
  changesBetween,
  entryOf,
  needsApproval,
  Policy,
  policyOf,
  refuse,
  type ActionDefinition,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { changePolicy } from '../policy/change.js';

/** `basedOn` is the version that it was made from, and it is refused if that is no longer so. */
const ChangePolicy = z.object({
  type: z.literal('CHANGE_POLICY'),
  policy: Policy,
  basedOn: z.int(),
});
type ChangePolicy = z.infer<typeof ChangePolicy>;

export const changePolicyAction: ActionDefinition<ChangePolicy> = {
  schema: ChangePolicy,
  intention: (language) => messages[language].intentions.changePolicy(),
  onlyFrom: 'command',
  authorize,
  execute: (context, { policy }) => changePolicy(context, policy),
};

function authorize({ state, authority }: RuleContext, { policy, basedOn }: ChangePolicy): Ruling {
  const { config, governance } = state;
  const { person, operator } = authority;
  if (!operator && (person === undefined || !entryOf(config.people, person))) {
    return refuse('not-permitted');
  }
  if (basedOn !== governance.policyVersion) return refuse('stale-policy');
  if (!entryOf(policy.people, policy.manager)) return refuse('unknown-person');
  if (changesBetween(policyOf(config), policy).length === 0) return refuse('no-change');
  return person === config.manager
    ? allow('policy-owner')
    : needsApproval('policy-owner', [config.manager]);
}
