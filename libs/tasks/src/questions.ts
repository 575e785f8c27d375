import { awaitsConfirmation, type Task } from './state.js';

export function hasQuestion(task: Task): boolean {
  return task.status === 'blocked' || awaitsConfirmation(task);
}
