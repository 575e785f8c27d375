import type { ActionContext, LogEvent } from '@onduty/kernel';
import { TASK_EVENTS } from '../events.js';
import { afterResult } from '../lifecycle/results.js';
import { sessionOf } from '../sessions.js';
import type { Task } from '../state.js';

/**
 * A lone task that is to go on becomes a project, under the id that its requester knows. Its work so
 * far becomes the first subtask, whose id is returned.
 */
export function splitOff(
  context: ActionContext,
  request: Task,
): { facts: LogEvent[]; stepId?: string } {
  const { attempt } = request;
  if (request.executor === undefined || !attempt?.result) return { facts: [] };

  const own = { taskId: context.tick.newId(), parentId: request.taskId };
  const created = context.emit('task.created', {
    ...TASK_EVENTS['task.created'].data.parse(request),
    ...own,
    commitmentId: undefined,
    isReviewed: undefined,
    reportTo: undefined,
    sessionId: sessionOf(context.state, request)?.id,
    isSplitOff: true,
  });
  const ending = afterResult(context, { ...request, ...own }, attempt, attempt.result);
  return { facts: [created, ...ending], stepId: own.taskId };
}
