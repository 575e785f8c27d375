import { entryOf } from '../fields.js';
import { isRecord } from '../json.js';
import type { Employee } from '../state.js';
import { policyOf } from './employee.js';
import type { Policy, PolicyChange } from './policy.js';

export interface PolicyProposal {
  policy: Policy;
  changes: PolicyChange[];
}

/** Every difference, down to single values. A list counts as one value. */
export function changesBetween(from: unknown, to: unknown, path: string[] = []): PolicyChange[] {
  if (isRecord(from) && isRecord(to)) {
    const [before, after] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
    return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
      changesBetween(before.get(key), after.get(key), [...path, key]),
    );
  }
  const [before, after] = [from, to].map((value) =>
    value === undefined ? undefined : JSON.stringify(value),
  );
  return before === after ? [] : [{ path: path.join('.'), from: before, to: after }];
}

/** A policy with a proposal's values at the paths that it changes, and its own everywhere else. */
export function withChanges(policy: Policy, proposal: PolicyProposal): Policy {
  const changed = new Set(proposal.changes.map(({ path }) => path));
  const merge = (own: unknown, proposed: unknown, path: string[]): unknown => {
    if (changed.has(path.join('.'))) return proposed;
    if (!isRecord(own) || !isRecord(proposed)) return own;
    const entries = [...new Set([...Object.keys(own), ...Object.keys(proposed)])].map(
      (key) => [key, merge(entryOf(own, key), entryOf(proposed, key), [...path, key])] as const,
    );
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  };
  return merge(policy, proposal.policy, []) as Policy;
}

/** What approving a proposal would put in force. People may have joined or paired since it was made. */
export function proposedPolicy({ config }: Employee, proposal: PolicyProposal): Policy {
  return withChanges(policyOf(config), proposal);
}
