import { entryOf, mapValues, type EmployeeState, type Policy } from '@onduty/kernel';
import { splitUser } from './identity.js';

interface User {
  person: string;
  channel: string;
  userId: string;
}

export function withUser(policy: Policy, { person, channel, userId }: User): Policy {
  const identity = entryOf(policy.people, person);
  if (!identity) return policy;
  const channels = { ...identity.channels, [channel]: userId };
  return { ...policy, people: { ...policy.people, [person]: { ...identity, channels } } };
}

/** Their id is their key, so all that they had as a stranger stays theirs, and no right by name does. */
export function withMember(policy: Policy, user: string, name: string): Policy {
  const { channel, userId } = splitUser(user);
  const member = { channels: { [channel]: userId }, addedAs: name };
  return { ...policy, people: { ...policy.people, [user]: member } };
}

/** A file that is silent about a member who was added in chat does not take them away. */
export function withAddedMembers(policy: Policy, { governance }: EmployeeState): Policy {
  const isListed = ([channel, userId]: [string, string]) =>
    Object.values(policy.people).some(({ channels }) => channels[channel] === userId);
  const added = Object.entries(governance.policy?.people ?? {}).filter(
    ([, { addedAs, channels }]) =>
      addedAs !== undefined && !Object.entries(channels).some(isListed),
  );
  return { ...policy, people: { ...policy.people, ...Object.fromEntries(added) } };
}

/** A file that is silent about an id that was paired does not take it away. */
export function withPairings(policy: Policy, { people }: EmployeeState): Policy {
  const isUnspoken = ({ person, channel, userId }: User) =>
    Object.entries(policy.people).every(([key, { channels }]) =>
      key === person ? channels[channel] === undefined : channels[channel] !== userId,
    );
  return [...people.paired.values()].filter(isUnspoken).reduce(withUser, policy);
}

/** The policy after someone has left. Their name goes everywhere, so no namesake inherits a right. */
export function withoutPerson(policy: Policy, person: string): Policy {
  const { github } = policy.fromChat;
  const others = (names: string[]) => names.filter((name) => name !== person);
  const people = Object.fromEntries(
    Object.entries(policy.people).filter(([key]) => key !== person),
  );
  return {
    ...policy,
    people: mapValues(people, ({ reportsTo, ...identity }) => ({
      ...identity,
      reportsTo: reportsTo === person ? undefined : reportsTo,
    })),
    approvals: { ...policy.approvals, approvers: others(policy.approvals.approvers) },
    grants: mapValues(policy.grants, ({ who, destinations, ...rest }) => ({
      ...rest,
      who: others(who),
      destinations: others(destinations),
    })),
    fromChat: {
      ...policy.fromChat,
      github: github && { ...github, who: github.who && others(github.who) },
    },
    tools: mapValues(policy.tools, ({ allow, ...tool }) => ({
      ...tool,
      allow: allow && others(allow),
    })),
    executors: mapValues(policy.executors, (executor) => ({
      ...executor,
      operations: mapValues(executor.operations, ({ allow, approvers, ...operation }) => ({
        ...operation,
        allow: allow && others(allow),
        approvers: approvers && others(approvers),
      })),
    })),
  };
}
