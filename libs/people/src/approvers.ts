import type { AuthorityContext } from '@onduty/kernel';
import { everyoneAmong } from './identity.js';
import { directParty } from './parties.js';

/** Nobody but the manager approves their own request. With nobody else to ask, the manager is. */
export function approversFor({ state, authority }: AuthorityContext, named?: string[]): string[] {
  const { config } = state;
  const approvers = everyoneAmong(config, named ?? config.approvals.approvers).filter(
    (person) =>
      (person !== authority.person || person === config.manager) && directParty(state, person),
  );
  return approvers.length > 0 ? approvers : [config.manager];
}
