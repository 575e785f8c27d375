import { announceLimit } from '@onduty/budgets';
import type { ActionContext, LogEvent } from '@onduty/kernel';
import { shorten } from '@onduty/text';
import type { WorkResult } from '../contract.js';
import { messages } from '../messages/index.js';
import { hasSession, mayResume } from '../sessions.js';
import { isOverspent, needsRollback, type Task, type TaskAttempt } from '../state.js';
import { seekApproval } from './dispatch.js';
import { askRequester, finishTask, moveTask } from './transitions.js';
import { mayRetry } from './tries.js';

/** What an attempt's result means for its task. */
export function afterResult(
  context: ActionContext,
  task: Task,
  attempt: TaskAttempt,
  result: WorkResult,
): LogEvent[] {
  const { locale } = context;
  const { status, summary, call } = result;
  const say = messages[locale.language];
  if (attempt.rollback) {
    if (status === 'completed') return [moveTask(context, task, 'rolled_back', 'ended', summary)];
    return finishTask(context, task, 'failed', say.reasons.rollbackFailed({ why: summary }));
  }

  switch (status) {
    case 'completed':
      return [moveTask(context, task, 'completed', 'ended', summary)];
    case 'failed':
      return afterFailure(context, task, attempt, summary);
    case 'blocked':
      // Nobody asked for a quiet look, so nobody is asked about it.
      if (task.quiet) return finishTask(context, task, 'failed', summary);
      return [
        moveTask(context, task, 'blocked', 'blocked', summary),
        askRequester(context, task, ({ language }) =>
          messages[language].question({ what: shorten(task.title), question: summary }),
        ),
      ];
    case 'unknown':
      if (!hasSession(context.state, task)) return askWhatHappened(context, task, summary);
      return mayResume(task, attempt)
        ? [moveTask(context, task, 'planned', 'resuming', summary)]
        : afterFailure(context, task, attempt, summary);
    case 'suspended':
      // An approval cannot turn work that only reads into work that writes.
      if (call && task.writes) return seekApproval(context, task, call);
      return finishTask(context, task, 'failed', say.reasons.wantedToWrite());
  }
}

export function askWhatHappened(context: ActionContext, task: Task, why: string): LogEvent[] {
  return [
    moveTask(context, task, 'need_confirmation', 'unknown', why),
    askRequester(context, task, ({ language }) =>
      messages[language].outcomeUnknown({ what: shorten(task.title), why }),
    ),
  ];
}

function afterFailure(
  context: ActionContext,
  task: Task,
  attempt: TaskAttempt,
  why: string,
): LogEvent[] {
  const { emit, locale } = context;
  const overspent = isOverspent(attempt);
  const announcement = overspent ? announceLimit(context, 'task_budget').facts : [];
  if (needsRollback(task))
    return [moveTask(context, task, 'planned', 'rollingBack', why), ...announcement];

  if (!mayRetry(task)) return [...finishTask(context, task, 'failed', why), ...announcement];
  return [
    emit('task.noted', {
      taskId: task.taskId,
      note: messages[locale.language].earlierTry({ why: shorten(why) }),
    }),
    moveTask(context, task, 'planned', 'retrying', why),
  ];
}
