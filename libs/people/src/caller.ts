import type { Employee } from '@onduty/kernel';
import type { TokenScope } from './events.js';
import { identitiesOf, personOf } from './identity.js';
import type { TokenKey } from './tokens.js';

export interface TokenHolder {
  kind: 'person';
  employee: string;
  person: string;
  tokenId: string;
  key: TokenKey;
  scope: TokenScope;
  isManager: boolean;
  /** Every name under which they may own things. */
  identities: string[];
  webhookId: string | undefined;
}

export type Caller = { kind: 'operator' } | TokenHolder;

/** A token is good only while its person is in the policy. */
export function holderOf({ id, config, people }: Employee, key: TokenKey): TokenHolder | undefined {
  const token = people.tokens.get(key.digest);
  const listed = token && personOf(config, token.person);
  if (!listed) return undefined;
  const { person, tokenId, scope } = token;
  return {
    kind: 'person',
    employee: id,
    person,
    tokenId,
    key,
    scope,
    isManager: person === config.manager,
    identities: identitiesOf(config, person),
    webhookId: listed.channels.webhook,
  };
}

/** Whose items a caller may see. Nothing, for the manager and the operator, who see everybody's. */
export function limitedTo(caller: Caller): string[] | undefined {
  return caller.kind === 'operator' || caller.isManager ? undefined : caller.identities;
}

/** Whether a caller may see an item that concerns these people. */
export function maySee(caller: Caller, concerned: (string | null)[]): boolean {
  return limitedTo(caller)?.some((identity) => concerned.includes(identity)) ?? true;
}
