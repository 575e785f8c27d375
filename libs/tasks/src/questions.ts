import { awaitsConfirmation, type Task } from './state.js';

export function hasQuestion(task: Task): boolean {
  return task.executor !== undefined && (task.status === 'blocked' || awaitsConfirmation(task));
}
