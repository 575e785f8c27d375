import {
  allow,
  entryOf,
  freeText,
  policyOf,
  refuse,
  type ActionDefinition,
  type Employee,
  type Policy,
} from '@onduty/kernel';
import { withoutPerson } from '@onduty/people';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { changePolicy } from '../policy/change.js';

const AppointManager = z.object({
  type: z.literal('APPOINT_MANAGER'),
  person: z.string(),
  reason: freeText,
  formerLeaves: z.boolean(),
});
type AppointManager = z.infer<typeof AppointManager>;

export const appointManager: ActionDefinition<AppointManager> = {
  schema: AppointManager,
  intention: (language) => messages[language].intentions.appointManager(),
  onlyFrom: 'command',

  authorize({ state, authority }, action) {
    if (!authority.operator) return refuse('not-permitted');
    if (action.person === state.config.manager) return refuse('no-change');
    return policyUnder(state, action) ? allow('administrator') : refuse('unknown-person');
  },

  execute(context, action) {
    const policy = policyUnder(context.state, action);
    if (!policy) throw new Error(`${action.person} was appointed, and is nobody`);
    return changePolicy(context, policy, action.reason);
  },
};

/**
 * The policy with another manager. They may be named only in the file so far, since the manager
 * who could have approved them is gone.
 */
function policyUnder(
  { config, governance }: Employee,
  { person, formerLeaves }: AppointManager,
): Policy | undefined {
  const policy = policyOf(config);
  const inFile = governance.file && policyOf(governance.file.config).people;
  const successor = entryOf(policy.people, person) ?? entryOf(inFile ?? {}, person);
  if (!successor) return undefined;
  const appointed = {
    ...policy,
    manager: person,
    people: { ...policy.people, [person]: successor },
  };
  return formerLeaves ? withoutPerson(appointed, policy.manager) : appointed;
}
