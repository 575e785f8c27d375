import type { EventData } from '@onduty/kernel';
import { hasEnded, TaskStatus } from '@onduty/tasks';
import type { EntityManager, EntitySchema, SelectQueryBuilder } from 'typeorm';
import type { Row } from './projection.js';
import { inLogOrder, rowsOf, type Query } from './query.js';
import { keyOf } from './storable.js';
import { approvals, APPROVALS_OF_PEOPLE, type ApprovalRow } from './tables/approvals.js';
import { commitments, COMMITMENTS_OF_PEOPLE, type CommitmentRow } from './tables/commitments.js';
import { eventsTable } from './tables/events.js';
import { outgoing, type OutgoingRow } from './tables/outgoing.js';
import { tasks, type TaskRow } from './tables/tasks.js';

/** The paged lists start at the oldest item, and the console wants what is open and what is latest. */
const MOST_OPEN = 200;
const MOST_PAST = 30;
const MOST_LINES = 100;

/** Whose things to show: the names of one person, or nothing for everybody's. */
type People = string[] | undefined;

function newestFirst<R extends Row>(
  manager: EntityManager,
  table: EntitySchema<R>,
  employee: string,
) {
  return inLogOrder(rowsOf(manager, table, employee), 'DESC');
}

async function openThenPast<R extends Row>(
  rows: SelectQueryBuilder<R>,
  open: string[],
): Promise<R[]> {
  const where = (condition: string) => rows.clone().andWhere(condition, { open });
  return [
    ...(await where('item.status = ANY (:open)').limit(MOST_OPEN).getMany()),
    ...(await where('item.status <> ALL (:open)').limit(MOST_PAST).getMany()),
  ];
}

export function recentApprovals(employee: string, people: People): Query<ApprovalRow[]> {
  return (manager) => {
    const rows = newestFirst(manager, approvals.table, employee);
    if (people) rows.andWhere(APPROVALS_OF_PEOPLE, { people });
    return openThenPast(rows, ['pending']);
  };
}

export function recentTasks(employee: string, people: People): Query<TaskRow[]> {
  return (manager) => {
    const rows = newestFirst(manager, tasks.table, employee).andWhere('item.parentId IS NULL');
    if (people) rows.andWhere('item.requester = ANY (:people)', { people });
    const open = TaskStatus.options.filter((status) => !hasEnded(status));
    return openThenPast(rows, open);
  };
}

export function recentOutgoing(employee: string): Query<OutgoingRow[]> {
  return (manager) => {
    const rows = newestFirst(manager, outgoing.table, employee);
    rows.andWhere('item.carrierId IS NULL');
    return openThenPast(rows, ['dead', 'in_doubt', 'unknown', 'retrying', 'held']);
  };
}

/** What is open or has changed since an instant, as far as it is due nearest to that instant. */
export function commitmentsAround(
  employee: string,
  people: People,
  since: string,
): Query<CommitmentRow[]> {
  return (manager) => {
    const rows = newestFirst(manager, commitments.table, employee)
      .andWhere("item.kind <> 'look'")
      .andWhere(
        `(item.status IN ('pending', 'triggered') OR item.updatedAt >= :since OR
          item.status = 'overdue' AND item.updatedAt >= :since - interval '30 days')`,
        { since },
      );
    if (people) rows.andWhere(COMMITMENTS_OF_PEOPLE, { people });
    return rows.orderBy('abs(extract(epoch FROM item.due_at - :since))').limit(MOST_OPEN).getMany();
  };
}

/** By their ids. */
export function messagesQueued(employee: string, ids: string[]) {
  return async (manager: EntityManager) => {
    const rows = await rowsOf(manager, eventsTable, employee)
      .andWhere("item.type = 'message.queued' AND item.id = ANY (:ids)", { ids })
      .getMany();
    return new Map(rows.map(({ id, data }) => [id, data as EventData<'message.queued'>]));
  };
}

function writtenLocally(manager: EntityManager, employee: string, person: string) {
  return newestFirst(manager, eventsTable, employee)
    .andWhere("item.type = 'message.received'")
    .andWhere("item.data -> 'address' ->> 'channel' = 'local'")
    .andWhere("item.data -> 'address' ->> 'conversation' = :person", { person });
}

/** Of one message that a person wrote in the console. */
export function attachmentsWritten(employee: string, person: string, externalId: string) {
  return async (manager: EntityManager) => {
    const row = await writtenLocally(manager, employee, person)
      .andWhere({ subjectId: keyOf(externalId) })
      .getOne();
    return (row?.data as EventData<'message.received'> | undefined)?.attachments ?? [];
  };
}

/** The employee's side has only what was shown: the rest is still to be delivered. */
export function recentLines(employee: string, person: string) {
  return async (manager: EntityManager) => {
    const written = await writtenLocally(manager, employee, person).limit(MOST_LINES).getMany();
    const shown = await newestFirst(manager, outgoing.table, employee)
      .andWhere({ channel: 'local', conversation: person, status: 'sent' })
      .andWhere('item.carrierId IS NULL')
      .limit(MOST_LINES)
      .getMany();
    const queued = await messagesQueued(
      employee,
      shown.map(({ id }) => id),
    )(manager);
    const filesOf = (id: string) => {
      const file = queued.get(id)?.file;
      return file && [file.name];
    };

    return [
      ...written.map(({ at, data }) => {
        const { externalId, text, attachments } = data as EventData<'message.received'>;
        const files = attachments?.map(({ name, kind }) => name ?? kind);
        return { id: externalId, from: 'person', text, files, at };
      }),
      ...shown.map(({ id, text, updatedAt }) => ({
        id,
        from: 'employee',
        text,
        files: filesOf(id),
        at: updatedAt,
      })),
    ]
      .reverse()
      .sort((one, other) => Date.parse(one.at) - Date.parse(other.at))
      .slice(-MOST_LINES);
  };
}
