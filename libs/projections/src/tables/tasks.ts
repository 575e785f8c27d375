import {
  ChannelName,
  instant,
  Level,
  type EventOf,
  type EventType,
  type LogEvent,
  type Party,
} from '@onduty/kernel';
import { Briefing, Conclusion, TaskStatus, TaskType } from '@onduty/tasks';
import { In } from 'typeorm';
import { z } from 'zod';
import type { LogPosition, Projection } from '../projection.js';
import { pageOf, rowsOf, type Listing, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { personId, tableOf, type RowOf } from '../table.js';
import { attemptsAfter, AttemptRecord } from './attempts.js';

const Move = z.object({
  status: TaskStatus,
  agent: z.string().describe('Who is responsible for it from here'),
  reason: z.string(),
  nextStep: z.string(),
  at: instant,
  eventId: z.string(),
});

export const TaskRow = z.object({
  id: z.string(),
  title: z.string(),
  goal: z.string(),
  status: TaskStatus,
  taskType: TaskType,
  executor: z.string().nullable().describe('None for a project, whose subtasks do the work'),
  operations: z.array(z.string()).describe('Those that the validator granted'),
  level: Level,
  rollback: z.string().nullable(),
  definitionOfDone: z.string().nullable(),
  briefing: Briefing.nullable(),
  requester: personId,
  channel: ChannelName,
  conversation: z.string(),
  parentId: z.string().nullable(),
  dependsOn: z.array(z.string()),
  approvalId: z.string().nullable().describe('The latest approval that it needed'),
  commitmentId: z.string().nullable().describe('The commitment to report on it'),
  moves: z.array(Move).describe('Every change of status, oldest first'),
  attempts: z.array(AttemptRecord),
  traceId: z.string(),
  createdAt: instant,
  updatedAt: instant,
  conclusion: Conclusion.nullable(),
});
export type TaskRow = RowOf<typeof TaskRow>;

export interface TaskWithSubtasks extends TaskRow {
  subtasks: TaskRow[];
}

const table = tableOf('tasks', TaskRow);

type Fact = EventOf<
  Extract<EventType, `${'task' | 'attempt'}.${string}` | 'work.heard' | 'work.returned'>
>;

function isFact(event: LogEvent): event is Fact {
  return /^(task|attempt|work)\./.test(event.type) && event.type !== 'work.claimed';
}

/** The task for which an event asks an approval. */
function awaiting({ type, data }: LogEvent): string | undefined {
  if (type !== 'approval.requested' || data.subject.kind !== 'task') return undefined;
  return data.subject.taskId;
}

/** The task that becomes a project, and hands its attempts to its first subtask. */
function splitFromIn({ type, data }: LogEvent): string | undefined {
  return type === 'task.created' && data.isSplitOff ? data.parentId : undefined;
}

export const tasks: Projection<TaskRow> = {
  table,
  reads(event) {
    const splitFrom = splitFromIn(event);
    const taskId = isFact(event) ? event.data.taskId : awaiting(event);
    return [taskId, splitFrom].flatMap((id) => (id === undefined ? [] : keyOf(id)));
  },

  apply(event, place, find) {
    const waiting = awaiting(event);
    if (waiting !== undefined) {
      const task = find(keyOf(waiting));
      return task ? [{ ...task, approvalId: keyOf(event.id) }] : [];
    }
    if (!isFact(event)) return [];
    const task = find(keyOf(event.data.taskId));
    if (event.type === 'task.created') {
      if (task) return [];
      const row = created(event, place);
      const splitFrom = splitFromIn(event);
      const parent = splitFrom === undefined ? undefined : find(keyOf(splitFrom));
      if (!parent) return [row];
      return [
        { ...row, attempts: parent.attempts },
        { ...parent, executor: null, attempts: [] },
      ];
    }
    if (!task) return [];
    return [{ ...task, ...changeOf(task, event), updatedAt: storableInstant(event.at) }];
  },
};

function created(event: EventOf<'task.created'>, place: LogPosition): TaskRow {
  const { employee, traceId, data } = event;
  const { title, goal, taskType, executor = null, operations, level } = data;
  return {
    employee,
    id: keyOf(data.taskId),
    ...place,
    title,
    goal,
    taskType,
    executor,
    operations,
    level,
    rollback: data.rollback ?? null,
    definitionOfDone: data.definitionOfDone ?? null,
    briefing: data.briefing ?? null,
    ...askedBy(data.requester),
    parentId: data.parentId === undefined ? null : keyOf(data.parentId),
    dependsOn: data.dependsOn.map(keyOf),
    approvalId: data.approvalId ?? null,
    commitmentId: data.commitmentId ?? null,
    status: 'received',
    moves: [],
    attempts: [],
    conclusion: null,
    traceId,
    createdAt: storableInstant(event.at),
    updatedAt: storableInstant(event.at),
  };
}

function askedBy({ recipient, address: { channel, conversation } }: Party) {
  return { requester: recipient.person, channel, conversation };
}

function changeOf(task: TaskRow, event: Exclude<Fact, { type: 'task.created' }>): Partial<TaskRow> {
  switch (event.type) {
    case 'task.moved': {
      const { status, agent, reason, nextStep } = event.data;
      const move = { status, agent, reason, nextStep, at: event.at, eventId: event.id };
      return { status, moves: [...task.moves, move] };
    }
    case 'task.reassigned':
      return askedBy(event.data.requester);
    case 'task.reordered':
      return { dependsOn: event.data.dependsOn.map(keyOf) };
    case 'task.concluded':
      return { conclusion: event.data.conclusion };
    case 'task.noted':
    case 'task.nudged':
      return {};
    default:
      return { attempts: attemptsAfter(task.attempts, event) };
  }
}

/** With `people`, only those that one of them asked for. */
export function listTasks(status?: TaskStatus, people?: string[]): Listing<TaskWithSubtasks> {
  return (employee, page) => async (manager) => {
    const rows = rowsOf(manager, table, employee);
    if (status) rows.andWhere({ status });
    if (people) rows.andWhere('item.requester = ANY (:people)', { people });
    const found = await pageOf(rows, page);
    return { ...found, rows: await withSubtasks(employee, found.rows)(manager) };
  };
}

export function findTask(employee: string, id: string): Query<TaskWithSubtasks | undefined> {
  return async (manager) => {
    const found = await manager.findBy(table, { employee, id: keyOf(id) });
    const [task] = await withSubtasks(employee, found)(manager);
    return task;
  };
}

export function findTasks(employee: string, ids: string[]): Query<TaskRow[]> {
  return (manager) => manager.findBy(table, { employee, id: In(ids.map(keyOf)) });
}

function withSubtasks(employee: string, rows: TaskRow[]): Query<TaskWithSubtasks[]> {
  return async (manager) => {
    const subtasks = await manager.find(table, {
      where: { employee, parentId: In(rows.map(({ id }) => id)) },
      order: { sequence: 'ASC', position: 'ASC' },
    });
    return rows.map((row) => ({
      ...row,
      subtasks: subtasks.filter(({ parentId }) => parentId === row.id),
    }));
  };
}
