import { randomUUID } from 'node:crypto';
import type { Caller } from '@onduty/people';
import { Problem } from '@onduty/service';

/** A pass stands for the manager's token from a sign-in. No other token can have such an id. */
const PASS_PREFIX = 'console-';

export type Person = Extract<Caller, { kind: 'person' }>;

export function newPassId(): string {
  return PASS_PREFIX + randomUUID();
}

export function isPass(tokenId: string): boolean {
  return tokenId.startsWith(PASS_PREFIX);
}

/** Were the administrator to chat, they would take delivery of the manager's messages. */
export function asPerson(caller: Caller): Person {
  if (caller.kind === 'person') return caller;
  throw new Problem(403, 'The administrator is no person, and so has no conversation');
}

/** Whoever signed in by the link had the administrator's leave, and sees the installation's health. */
export function administers(caller: Caller): boolean {
  return caller.kind === 'operator' || (caller.isManager && isPass(caller.tokenId));
}
