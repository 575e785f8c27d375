import { policyProblems } from '@onduty/config';
import type { Employee, Policy } from '@onduty/kernel';
import { Problem } from '@onduty/service';

/** An approval holds a policy and its differences, and must fit in one commit. */
const MAX_POLICY_BYTES = 200_000;
const PROBLEMS_SHOWN = 10;

/** A request, with its body as it was sent. */
export interface Unparsed {
  body: { policy?: unknown };
}

/** Refuses a policy that could not be put in force. */
export function checkPolicyBody(state: Employee, policy: Policy, sent: Unparsed['body']): void {
  if (Buffer.byteLength(JSON.stringify(policy)) > MAX_POLICY_BYTES) {
    throw new Problem(413, 'policy is over the limit of 200 kB');
  }
  const unknown = droppedKeys(sent.policy, policy).map((key) => `${key}: is not part of a policy`);
  const problems = [...unknown, ...policyProblems(policy, state.config)].slice(0, PROBLEMS_SHOWN);
  if (problems.length > 0) {
    throw new Problem(400, problems.map((problem) => `policy.${problem}`).join('; '));
  }
}

/** Parsing drops a misspelt `allow`, which would leave its operation open to everybody. */
function droppedKeys(sent: unknown, parsed: unknown): string[] {
  if (!isObject(sent) || !isObject(parsed)) return [];
  return Object.keys(sent).flatMap((key) => {
    if (!Object.hasOwn(parsed, key)) return [key];
    return droppedKeys(sent[key], parsed[key]).map((inner) => `${key}.${inner}`);
  });
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
