import type { RefusalRule } from './refusals.js';

/** Why something is refused, with what would help the person who asked. */
export interface Objection {
  rule: RefusalRule;
  /** The keys of the people who may ask for it. */
  mayAsk?: string[];
  /** The operations that this person could name. */
  operations?: string[];
  /** Who would read words that were not sent to them. */
  readers?: string[];
  /** Who would be asked to approve it, once its requester has said yes. */
  approvers?: string[];
}

export type Ruling =
  | { outcome: 'allowed'; rule: string }
  | { outcome: 'needs_approval'; rule: string; approvers: string[] }
  | ({ outcome: 'refused' } & Objection);

export const allow = (rule: string): Ruling => ({ outcome: 'allowed', rule });

export function refuse(why: RefusalRule | Objection): Ruling {
  return { outcome: 'refused', ...(typeof why === 'string' ? { rule: why } : why) };
}

export const onlyFor = (...mayAsk: string[]): Ruling => refuse({ rule: 'not-permitted', mayAsk });

export function needsApproval(rule: string, approvers: string[]): Ruling {
  return { outcome: 'needs_approval', rule, approvers };
}
