import type { Approval, ApprovalSubject } from '@onduty/approvals';
import {
  changesBetween,
  entryOf,
  policyOf,
  withChanges,
  type Employee,
  type Policy,
  type PolicyProposal,
} from '@onduty/kernel';
import { identitiesOf, isStranger } from '@onduty/people';
import { workIn } from '@onduty/tasks';

type Request = Pick<Approval, 'subject' | 'requester' | 'approvers'>;

/** Whether a new policy changes what the approvers were shown, or who may ask or answer. */
export function isVoidUnder(state: Employee, policy: Policy, request: Request): boolean {
  const current = policyOf(state.config);
  const { subject, requester } = request;
  if (requester && losesId(state, policy, requester)) return true;
  if (subject.kind === 'policy') return !stillApplies(current, policy, subject);
  const [before, after] = [current, policy].map((one) => termsOf(state, one, request));
  return changesBetween(before, after).length > 0;
}

/** The id from which they asked is no longer theirs, perhaps because it was stolen. */
function losesId(
  { config }: Employee,
  policy: Policy,
  { recipient, address }: NonNullable<Request['requester']>,
): boolean {
  return Object.entries(config.people)
    .filter(([key]) => identitiesOf(config, key).includes(recipient.person))
    .some(([key, { channels }]) => {
      const id = channels[address.channel];
      return id !== undefined && entryOf(policy.people, key)?.channels[address.channel] !== id;
    });
}

/** The part of a policy that a request rests on. A key that is not named here counts whole. */
function termsOf(state: Employee, policy: Policy, { subject, requester, approvers }: Request) {
  const action = subject.kind === 'action' ? subject.action : undefined;
  const isAboutRoutine = action?.type === 'CREATE_ROUTINE' || action?.type === 'CHANGE_ROUTINE';
  const addressee =
    (action?.type === 'SEND_MESSAGE' && typeof action.to === 'string' ? action.to : undefined) ??
    (action?.type === 'CREATE_COMMITMENT' ? (action.colleague ?? action.destination) : undefined);
  // A stranger has no rights to lose, and their request outlasts their becoming a member.
  const parties = [...approvers, requester?.recipient.person, addressee].filter(
    (key) => !isStranger(state.config, key),
  );
  const people = parties.map((key) => {
    const person = entryOf(policy.people, key ?? '');
    return person && { role: person.role };
  });
  const executors = (isAboutRoutine ? Object.keys(policy.executors) : executorsIn(state, subject))
    .filter((name) => policy.allowAgents?.includes(name) ?? true)
    .map((name) => entryOf(policy.executors, name));
  return {
    ...policy,
    people,
    approvals: policy.approvals.approvers,
    executors: Object.fromEntries(executors.entries()),
    destinations: isAboutRoutine
      ? policy.destinations
      : entryOf(policy.destinations, addressee ?? ''),
    fromChat: isAboutRoutine ? policy.fromChat : undefined,
    allowAgents: undefined,
    // These are applied afresh whenever work starts or a message is sent.
    budgets: undefined,
    grants: undefined,
    routineGrants: undefined,
    sourceGrants: undefined,
    tools: undefined,
  };
}

function executorsIn({ tasks }: Employee, subject: ApprovalSubject): string[] {
  if (subject.kind === 'task') return [tasks.all.get(subject.taskId)?.executor ?? ''];
  if (subject.kind !== 'action' || subject.action.type !== 'CREATE_TASK') return [];
  return workIn(subject.action).map(({ executor }) => executor);
}

/** A proposal outlasts only new people and ids, and only if it still makes the changes that it showed. */
function stillApplies(current: Policy, next: Policy, proposal: PolicyProposal): boolean {
  const rightsIn = (policy: Policy) => ({
    ...policy,
    people: Object.keys(current.people).map((key) => {
      const person = entryOf(policy.people, key);
      return person && { role: person.role, reportsTo: person.reportsTo };
    }),
  });
  if (changesBetween(rightsIn(current), rightsIn(next)).length > 0) return false;

  const result = withChanges(next, proposal);
  const shown = new Set(proposal.changes.map(({ path, from, to }) => `${path} ${from} ${to}`));
  const made = changesBetween(next, result).map(({ path, from, to }) => `${path} ${from} ${to}`);
  const ids = Object.values(result.people).flatMap(({ channels }) =>
    Object.entries(channels).map((id) => id.join(':')),
  );
  const isAsShown = made.length === shown.size && made.every((change) => shown.has(change));
  return isAsShown && new Set(ids).size === ids.length;
}
