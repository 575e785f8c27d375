import {
  causeOf,
  hasEnded,
  type Cause,
  type EventData,
  type EventOf,
  type TaskStatus,
} from '@onduty/events';
import { mustGet } from './maps.js';

export interface Task extends EventData<'task.created'> {
  cause: Cause;
  status: TaskStatus;
  /** Of its last move. */
  reason: string;
  nextStep: string;
}

/** One that has ended stays for a while, so that it can be asked about and cited. */
export interface Tasks {
  all: Map<string, Task>;
  open: Set<Task>;
  /** Oldest first. */
  endedAt: Map<string, number>;
}

export function emptyTasks(): Tasks {
  return { all: new Map(), open: new Set(), endedAt: new Map() };
}

export function addTask(tasks: Tasks, event: EventOf<'task.created'>): void {
  const { taskId } = event.data;
  if (tasks.all.has(taskId)) throw new Error(`task ${taskId} exists already`);
  const task: Task = {
    ...event.data,
    cause: causeOf(event),
    status: 'received',
    reason: '',
    nextStep: '',
  };
  tasks.all.set(taskId, task);
  tasks.open.add(task);
}

export function moveTask(tasks: Tasks, { at, data }: EventOf<'task.moved'>): void {
  const task = mustGet(tasks.all, data.taskId, 'task');
  task.status = data.status;
  task.reason = data.reason;
  task.nextStep = data.nextStep;
  if (!hasEnded(data.status)) return;
  tasks.open.delete(task);
  tasks.endedAt.set(task.taskId, Date.parse(at));
}
