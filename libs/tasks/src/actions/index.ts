import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { createTask } from './create-task.js';
import { reviewTask } from './review-task.js';
import { updateTask } from './update-task.js';

export const TASK_ACTIONS = [createTask, updateTask, reviewTask] as const;

export const TASK_REFUSALS = defineRefusals(messages, {
  'exceeds-parent': 'A subtask cannot have more authority than the task that it belongs to.',
  'unknown-executor': 'There is no such executor that may be given work.',
  'too-deep': 'This task has been handed from one employee to another too often.',
  'bad-plan': 'A task has one executor or some subtasks, which depend only on those before them.',
  'task-ended': 'There is no such open task.',
  'not-now': 'The task is not in a state in which that can be done.',
  'fixed-work': 'Work that was approved, or is already changing things, cannot be steered.',
  'no-operation': 'Name the operations that the task needs.',
  'needs-rollback': 'Work at L2 needs a rollback plan.',
  'too-many-tasks': 'There are too many open tasks.',
  'needs-grant': 'A routine may write only under a grant from the manager, for exactly that work.',
});

declare module '@onduty/kernel' {
  interface ActionTable {
    tasks: typeof TASK_ACTIONS;
  }

  interface Refusals {
    tasks: typeof TASK_REFUSALS;
  }
}
