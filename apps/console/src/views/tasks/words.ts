import type { Task } from '../../api/routes.js';
import { t } from '../../language.js';
import { statusLookup } from '../../parts/states.js';

export const taskStatusOf = statusLookup(() => t.tasks.statuses, {
  received: 'busy',
  clarified: 'busy',
  planned: 'busy',
  dispatched: 'busy',
  supervising: 'busy',
  blocked: 'warn',
  need_confirmation: 'warn',
  completed: 'good',
  rolled_back: 'plain',
  failed: 'bad',
  cancelled: 'plain',
});

export function isOpen({ status }: Pick<Task, 'status'>): boolean {
  return !['completed', 'rolled_back', 'failed', 'cancelled'].includes(status);
}
