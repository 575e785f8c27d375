import type {
  Briefing,
  Conclusion,
  EventData,
  EventOf,
  EventType,
  Level,
  LogEvent,
  Party,
  TaskStatus,
  TaskType,
} from '@onduty/events';
import { In } from 'typeorm';
import {
  isoInstant,
  ROW_COLUMNS,
  tableOf,
  type Place,
  type Projection,
  type Row,
} from '../projection.js';
import { pageOf, rowsOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { attemptsAfter, type AttemptRecord } from './attempts.js';

type Move = Omit<EventData<'task.moved'>, 'taskId'> & { at: string; eventId: string };

export interface TaskRow extends Row {
  title: string;
  goal: string;
  taskType: TaskType;
  executor: string | null;
  operations: string[];
  level: Level;
  rollback: string | null;
  definitionOfDone: string | null;
  briefing: Briefing | null;
  requester: string;
  channel: Party['address']['channel'];
  conversation: string;
  parentId: string | null;
  dependsOn: string[];
  approvalId: string | null;
  commitmentId: string | null;
  status: TaskStatus;
  moves: Move[];
  attempts: AttemptRecord[];
  conclusion: Conclusion | null;
  traceId: string;
  createdAt: string;
  updatedAt: string;
}

export interface TaskWithSubtasks extends TaskRow {
  subtasks: TaskRow[];
}

const table = tableOf<TaskRow>('tasks', {
  ...ROW_COLUMNS,
  title: { type: 'text' },
  goal: { type: 'text' },
  taskType: { type: 'text' },
  executor: { type: 'text' },
  operations: { type: 'json' },
  level: { type: 'text' },
  rollback: { type: 'text' },
  definitionOfDone: { type: 'text' },
  briefing: { type: 'json' },
  requester: { type: 'text' },
  channel: { type: 'text' },
  conversation: { type: 'text' },
  parentId: { type: 'text' },
  dependsOn: { type: 'json' },
  approvalId: { type: 'text' },
  commitmentId: { type: 'text' },
  status: { type: 'text' },
  moves: { type: 'json' },
  attempts: { type: 'json' },
  conclusion: { type: 'json' },
  traceId: { type: 'text' },
  createdAt: isoInstant,
  updatedAt: isoInstant,
});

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

export const tasks: Projection<TaskRow> = {
  table,
  reads(event) {
    const taskId = isFact(event) ? event.data.taskId : awaiting(event);
    return taskId === undefined ? [] : [keyOf(taskId)];
  },

  apply(event, place, find) {
    const waiting = awaiting(event);
    if (waiting !== undefined) {
      const task = find(keyOf(waiting));
      return task ? [{ ...task, approvalId: keyOf(event.id) }] : [];
    }
    if (!isFact(event)) return [];
    const task = find(keyOf(event.data.taskId));
    if (event.type === 'task.created') return task ? [] : [created(event, place)];
    if (!task) return [];
    return [{ ...task, ...changeOf(task, event), updatedAt: storableInstant(event.at) }];
  },
};

function created(event: EventOf<'task.created'>, place: Place): TaskRow {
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
export function listTasks(
  employee: string,
  { status, people }: { status?: TaskStatus; people?: string[] },
  page: PageRequest,
): Query<Page<TaskWithSubtasks>> {
  return async (manager) => {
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
