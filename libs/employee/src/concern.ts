import { partiesToApproval } from '@onduty/approvals';
import type { Employee, LogEvent } from '@onduty/kernel';
import { canSee } from '@onduty/people';
import { commitmentsOf, partiesTo } from '@onduty/reminders';
import { scopeOfRoutine } from '@onduty/routines';

const SUBJECT_FIELDS = ['commitmentId', 'taskId', 'approvalId', 'memoryId', 'routine'];

/**
 * Tells which events concern one person, so that even the moments at which other people are busy
 * stay hidden. It keeps the ids of their things, since one that ends has left the state by then.
 */
export function concernOf(
  state: Employee,
  identities: string[],
  now: number,
): (event: LogEvent) => boolean {
  const isTheirs = (people: (string | undefined)[]) =>
    identities.some((identity) => people.includes(identity));

  const known = new Set([
    ...commitmentsOf(state.commitments, identities).map(({ id }) => id),
    ...[...state.tasks.open]
      .filter(({ requester }) => isTheirs([requester.recipient.person]))
      .map(({ taskId }) => taskId),
    ...[...state.approvals.pending]
      .filter((one) => isTheirs(partiesToApproval(one)))
      .map(({ id }) => id),
    ...[...state.memories.values()]
      .filter(({ person }) => isTheirs([person]))
      .map(({ memoryId }) => memoryId),
    ...[...state.routines.all.values()]
      .filter((routine) =>
        identities.some((person) => canSee(state, { person }, scopeOfRoutine(state, routine), now)),
      )
      .map(({ name }) => name),
  ]);

  return (event) => {
    if (event.type.startsWith('employee.')) return true;
    const given = givenBy(event);
    if (given && isTheirs(given.to)) {
      known.add(given.id);
      return true;
    }
    const data: Record<string, unknown> = event.data;
    return SUBJECT_FIELDS.some((field) => known.has(String(data[field])));
  };
}

/** The thing that an event puts in some people's hands. */
function givenBy({ id, type, data }: LogEvent) {
  switch (type) {
    case 'commitment.made':
    case 'commitment.restored':
    case 'commitment.reassigned':
      return { id: data.commitmentId, to: [data.owner.person, data.requester?.recipient.person] };
    case 'task.created':
    case 'task.reassigned':
      return { id: data.taskId, to: [data.requester.recipient.person] };
    case 'approval.requested':
      return { id, to: partiesToApproval(data) };
    case 'memory.saved':
      return { id: data.memoryId, to: [data.person] };
    case 'routine.created':
      return { id: data.routine, to: [data.owner.recipient.person] };
    default:
      return undefined;
  }
}

/** Who else is listed is part of the policy, so a person learns only of those they deal with. */
export function peopleKnownTo(state: Employee, identities: string[]): string[] {
  const { config, commitments, approvals } = state;
  const dealings = [
    [...identities, config.manager],
    ...commitmentsOf(commitments, identities).map(partiesTo),
    ...[...approvals.all.values()]
      .map(partiesToApproval)
      .filter((parties) => identities.some((identity) => parties.includes(identity))),
  ];
  const known = new Set(dealings.flat());
  return Object.keys(config.people).filter((person) => known.has(person));
}
