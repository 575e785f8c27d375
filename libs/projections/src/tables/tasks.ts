import type {
  EventData,
  EventOf,
  EventType,
  Level,
  LogEvent,
  Party,
  TaskStatus,
  TaskType,
} from '@onduty/events';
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

type Move = Omit<EventData<'task.moved'>, 'taskId'> & { at: string; eventId: string };

export interface TaskRow extends Row {
  title: string;
  goal: string;
  taskType: TaskType;
  executor: string;
  operations: string[];
  level: Level;
  rollback: string | null;
  definitionOfDone: string | null;
  requester: string;
  channel: Party['address']['channel'];
  conversation: string;
  parentId: string | null;
  approvalId: string | null;
  commitmentId: string | null;
  status: TaskStatus;
  moves: Move[];
  traceId: string;
  createdAt: string;
  updatedAt: string;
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
  requester: { type: 'text' },
  channel: { type: 'text' },
  conversation: { type: 'text' },
  parentId: { type: 'text' },
  approvalId: { type: 'text' },
  commitmentId: { type: 'text' },
  status: { type: 'text' },
  moves: { type: 'json' },
  traceId: { type: 'text' },
  createdAt: isoInstant,
  updatedAt: isoInstant,
});

type Fact = EventOf<Extract<EventType, `task.${string}`>>;

function isFact(event: LogEvent): event is Fact {
  return event.type.startsWith('task.');
}

export const tasks: Projection<TaskRow> = {
  table,
  reads: (event) => (isFact(event) ? [keyOf(event.data.taskId)] : []),

  apply(event, place, find) {
    if (!isFact(event)) return [];
    const task = find(keyOf(event.data.taskId));
    if (event.type === 'task.created') return task ? [] : [created(event, place)];
    if (!task) return [];
    return [{ ...task, ...changeOf(task, event), updatedAt: storableInstant(event.at) }];
  },
};

function created(event: EventOf<'task.created'>, place: Place): TaskRow {
  const { employee, traceId, data } = event;
  const { title, goal, taskType, executor, operations, level } = data;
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
    ...askedBy(data.requester),
    parentId: data.parentId ?? null,
    approvalId: data.approvalId ?? null,
    commitmentId: data.commitmentId ?? null,
    status: 'received',
    moves: [],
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
  }
}

/** With `people`, only those that one of them asked for. */
export function listTasks(
  employee: string,
  { status, people }: { status?: TaskStatus; people?: string[] },
  page: PageRequest,
): Query<Page<TaskRow>> {
  return (manager) => {
    const rows = rowsOf(manager, table, employee);
    if (status) rows.andWhere({ status });
    if (people) rows.andWhere('item.requester = ANY (:people)', { people });
    return pageOf(rows, page);
  };
}

export function findTask(employee: string, id: string): Query<TaskRow | null> {
  return (manager) => manager.findOneBy(table, { employee, id: keyOf(id) });
}
