import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import type { ActionContext, Employee, LogEvent, Party } from '@onduty/kernel';
import { identitiesOf, nameOf } from '@onduty/people';
import { commitmentsOf, partyOf, type Commitment } from '@onduty/reminders';
import { changeTask, hasEnded, tasksNamed, type Task } from '@onduty/tasks';
import { shorten } from '@onduty/text';
import { messages } from '../messages/index.js';

export interface Departure {
  /** Every id of those who have left. */
  gone: Set<string>;
  heir: Party;
  /** The tasks that end with them, subtasks included. */
  calledOff: Map<string, Task>;
}

/** A write passes to the manager even if it was asked for in private: somebody must answer for it. */
export function departureOf(state: Employee, leavers: string[], heir: Party): Departure {
  const gone = new Set(leavers.flatMap((person) => identitiesOf(state.config, person)));
  const calledOff = [...state.tasks.open]
    .filter(({ parentId, cause }) => parentId === undefined && cause.origin.kind === 'person')
    .filter(({ requester }) => gone.has(requester.recipient.person) && !requester.address.group)
    .map((task) => [task, ...tasksNamed(state.tasks, task.childIds)])
    .filter((parts) => !parts.some(({ writes }) => writes))
    .flat();
  return { gone, heir, calledOff: new Map(calledOff.map((task) => [task.taskId, task])) };
}

export function reassignItems(context: ActionContext, departure: Departure): LogEvent[] {
  const { state, emit } = context;
  const { gone, calledOff } = departure;
  const commitments = [...new Set(commitmentsOf(state.commitments, [...gone]))].flatMap(
    (commitment) =>
      endsWithThem(commitment, departure)
        ? drop(context, commitment, departure)
        : reassign(context, commitment, departure),
  );
  const tasks = [...state.tasks.open]
    .filter(({ requester }) => gone.has(requester.recipient.person))
    .flatMap((task) => {
      const { taskId, requester, parentId, status } = task;
      if (!calledOff.has(taskId))
        return emit('task.reassigned', { taskId, requester: successorTo(requester, departure) });
      const isOpenRoot = parentId === undefined && !hasEnded(status);
      return isOpenRoot ? changeTask(context, task, { kind: 'cancel' }).facts : [];
    });
  return [...commitments, ...tasks];
}

function endsWithThem(commitment: Commitment, { gone, calledOff }: Departure): boolean {
  const { taskId, owner, requester } = commitment;
  if (taskId !== undefined) return calledOff.has(taskId);
  if (requester && gone.has(owner.person)) return true;
  return !(requester ?? commitment).address.group;
}

/** What was asked for in a group stays there, since the manager may not be in it. */
function successorTo(party: Party, { gone, heir }: Departure): Party {
  if (!gone.has(party.recipient.person)) return party;
  return party.address.group ? { recipient: heir.recipient, address: party.address } : heir;
}

function reassign({ state, emit }: ActionContext, commitment: Commitment, departure: Departure) {
  const { id: commitmentId, owner, requester } = commitment;
  const owed = successorTo(partyOf(commitment), departure);
  const unwanted = departure.gone.has(owner.person) ? undelivered(state, commitment) : [];
  return [
    ...withdraw(emit, unwanted),
    emit('commitment.reassigned', {
      commitmentId,
      owner: owed.recipient,
      address: owed.address,
      requester: requester && successorTo(requester, departure),
    }),
  ];
}

/** Of two colleagues with a reminder between them, the one who stays is told. */
function drop(context: ActionContext, commitment: Commitment, { gone }: Departure): LogEvent[] {
  const { id: commitmentId, requester, description, taskId } = commitment;
  // It ends with its task's attempt.
  if (requester && taskId !== undefined) return [];
  const ended = [
    ...withdraw(context.emit, undelivered(context.state, commitment)),
    context.emit('commitment.cancelled', { commitmentId, reason: 'somebody has left' }),
  ];
  const parties = requester ? [requester, partyOf(commitment)] : [];
  const leaver = parties.find(({ recipient }) => gone.has(recipient.person))?.recipient;
  const other = parties.find(({ recipient }) => !gone.has(recipient.person));
  if (!leaver || !other) return ended;
  const notice = tell(context, other, AWAITED_NOTICE, ({ language }) =>
    messages[language].colleagueLeft({
      colleague: leaver.name ?? leaver.person,
      what: shorten(description),
    }),
  );
  return [...ended, notice];
}

/** Nothing private of theirs is left for a newcomer who gets the same key. */
export function farewell(context: ActionContext, person: string, departure: Departure): LogEvent[] {
  const { state, emit } = context;
  const revoked = [...state.people.tokens.values()]
    .filter((token) => token.person === person)
    .map(({ tokenId }) => emit('token.revoked', { tokenId }));
  const retired = [...state.memories.values()]
    .filter(
      (memory) => memory.person === person && (memory.private || memory.kind === 'preference'),
    )
    .map(({ memoryId }) => emit('memory.retired', { memoryId }));
  const items = openItemsOf(state, person);
  if (items.length === 0) return [...revoked, ...retired];

  const name = nameOf(state.config, person);
  const ended = items.filter((item) => endsWithThem(item, departure)).length;
  const notice = tell(context, departure.heir, AWAITED_NOTICE, ({ language }) =>
    messages[language].left({ person: name, inherited: items.length - ended, ended }),
  );
  return [...revoked, ...retired, notice];
}

/** A task counts once, by the report that is owed on it. */
function openItemsOf(state: Employee, person: string): Commitment[] {
  return commitmentsOf(state.commitments, identitiesOf(state.config, person)).filter(
    ({ kind, owner, taskId }) =>
      kind !== 'relay' || (owner.person !== person && taskId === undefined),
  );
}
