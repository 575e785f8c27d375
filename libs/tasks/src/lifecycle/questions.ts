import type { ActionContext, LogEvent } from '@onduty/kernel';
import { shorten } from '@onduty/text';
import { messages } from '../messages/index.js';
import { NUDGE_AFTER_MS, waitsUntil, type Task } from '../state.js';
import { askRequester, finishTask } from './transitions.js';

/** Nudges once, and gives up in the end. */
export function awaitPerson(context: ActionContext, task: Task): LogEvent[] {
  const { emit, tick, locale } = context;
  if (tick.now >= waitsUntil(task)) {
    return finishTask(
      context,
      task,
      'failed',
      messages[locale.language].reasons.unanswered({ question: shorten(task.reason) }),
    );
  }
  if (task.nudged || tick.now < task.movedAt + NUDGE_AFTER_MS) return [];
  return [
    emit('task.nudged', { taskId: task.taskId }),
    askRequester(context, task, ({ language }) =>
      messages[language].stillWaiting({
        what: shorten(task.title),
        question: shorten(task.reason),
      }),
    ),
  ];
}
