import { messages } from '../messages/index.js';
import { voidApprovals, voidedBy } from '@onduty/approvals';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import {
  changesBetween,
  following,
  policyOf,
  withPolicy,
  type ActionResult,
  type Policy,
  type ActionContext,
} from '@onduty/kernel';
import { managerParty, memberOf } from '@onduty/people';
import { endRoutinesOf } from '@onduty/routines';
import { departureOf, farewell, reassignItems } from './leaving.js';

export function changePolicy(
  context: ActionContext,
  policy: Policy,
  reason?: string,
): ActionResult {
  const { state, emit, locale, actor, approvalId } = context;
  const { config, governance } = state;
  const version = governance.policyVersion + 1;
  const changes = changesBetween(policyOf(config), policy);
  const changed = emit('policy.changed', { version, policy, changes, by: actor, reason });

  const because = { ...context, emit: following(changed, context.tick) };
  const next = withPolicy(config, policy);
  const heir = managerParty({ ...state, config: next });
  // Somebody who was added in chat, and now has a key in the file, has not left.
  const leavers = Object.keys(config.people).filter((person) => !memberOf(next, person));
  const departure = departureOf(state, leavers, heir);
  const { gone, calledOff } = departure;
  // A task that is called off ends its own approval.
  const voided = voidedBy(context, policy, approvalId).filter(
    ({ subject }) => subject.kind !== 'task' || !calledOff.has(subject.taskId),
  );
  const appointed = policy.manager !== config.manager;
  return {
    facts: [
      changed,
      ...voidApprovals(because, voided, ({ recipient }) => !gone.has(recipient.person)),
      ...(appointed
        ? [tell(because, heir, AWAITED_NOTICE, ({ language }) => messages[language].appointed())]
        : []),
      ...reassignItems(because, departure),
      ...leavers.flatMap((person) => farewell(because, person, departure)),
      ...leavers.flatMap((person) => endRoutinesOf(because, person, heir)),
    ],
    lines: [messages[locale.language].policyChanged({ version })],
  };
}
