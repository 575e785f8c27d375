import { directParty, everyoneAmong } from '../people.js';
import type { Asking } from '../ruling.js';

/** Nobody but the manager approves their own request. With nobody else to ask, the manager is. */
export function approversFor({ state, authority }: Asking, named?: string[]): string[] {
  const { config } = state;
  const approvers = everyoneAmong(config, named ?? config.approvals.approvers).filter(
    (person) =>
      (person !== authority.person || person === config.manager) && directParty(state, person),
  );
  return approvers.length > 0 ? approvers : [config.manager];
}
