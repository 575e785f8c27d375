import { messages } from '../messages/index.js';
import {
  following,
  toInstant,
  type CoordinatorContext,
  type EventOf,
  type LogEvent,
  type Tick,
  type ActionContext,
} from '@onduty/kernel';
import { clip } from '@onduty/text';
import { isStillAllowed } from '../authority/work.js';
import type { WorkResult } from '../contract.js';
import { hasEnded } from '../events.js';
import { executorOf, finishTask, moveTask, contextOfTask } from '../lifecycle/transitions.js';
import { hasSession } from '../sessions.js';
import type { Task } from '../state.js';

const BRANCH_CHARACTERS = 300;

export type WorkerReport = EventOf<'work.claimed' | 'work.returned'>;

/** The verdict on what a worker has said. */
export function answerReport(step: CoordinatorContext, report: WorkerReport): LogEvent[] {
  const { state, tick } = step;
  const task = state.tasks.all.get(report.data.taskId);
  if (!task) return [decline(report, 'superseded', tick)];
  const context = { ...contextOfTask(step, task), emit: following(report, tick) };
  const spared = report.type === 'work.returned' && spareRetry(context, task, report);
  if (spared) return spared;
  if (task.attempt?.number !== report.data.attempt) return [decline(report, 'superseded', tick)];
  return report.type === 'work.claimed'
    ? answerClaim(context, task, report)
    : answerResult(context, task, report);
}

export function decline(report: WorkerReport, reason: string, tick: Tick): LogEvent {
  return following(report, tick)('report.declined', {
    taskId: report.data.taskId,
    reportId: report.id,
    reason,
  });
}

function answerClaim(
  context: ActionContext,
  task: Task,
  claim: EventOf<'work.claimed'>,
): LogEvent[] {
  const { state, emit, tick, locale } = context;
  const { taskId, attempt, pool, worker, secretDigest } = claim.data;
  const deadline = task.deadline ?? 0;
  const executor = executorOf(state, task);
  if (task.attempt?.phase !== 'offered' || task.attempt.pool !== pool)
    return [decline(claim, 'not on offer', tick)];
  if (state.governance.paused) return [decline(claim, 'paused', tick)];
  if (task.interruptedByRestore) return [decline(claim, 'may have run before a restore', tick)];
  if (tick.now >= deadline) return [decline(claim, 'past its deadline', tick)];
  if (!executor || !isStillAllowed(context, task)) {
    return [
      decline(claim, 'no longer allowed', tick),
      ...finishTask(context, task, 'failed', messages[locale.language].reasons.policy()),
    ];
  }

  const by = toInstant(Math.min(tick.now + executor.timeoutMs, deadline));
  return [
    emit('attempt.started', {
      taskId,
      attempt,
      reportId: claim.id,
      worker,
      secretDigest,
      deadline: by,
    }),
    moveTask(context, task, 'supervising', 'running', worker),
  ];
}

/** A write in doubt turns out to be done, so a retry that has not begun never does. */
function spareRetry(
  context: ActionContext,
  task: Task,
  returned: EventOf<'work.returned'>,
): LogEvent[] | undefined {
  const { taskId, attempt } = returned.data;
  const result = checked(context, task, returned.data.result);
  const last = task.attempts.findLast(({ startedAt }) => startedAt > 0);
  const inDoubt = last?.number === attempt && !last.rollback && last.result?.status === 'unknown';
  if (!inDoubt || hasEnded(task.status) || result.status !== 'completed') return undefined;
  return [
    context.emit('attempt.ended', { taskId, attempt, reportId: returned.id, result }),
    ...finishTask(context, task, 'completed', result.summary),
  ];
}

function answerResult(
  context: ActionContext,
  task: Task,
  returned: EventOf<'work.returned'>,
): LogEvent[] {
  const { emit, tick } = context;
  const { taskId, attempt } = returned.data;
  const result = checked(context, task, returned.data.result);
  const ended = emit('attempt.ended', { taskId, attempt, reportId: returned.id, result });
  if (task.attempt?.phase === 'running') return [ended];
  // A worker that was given up for lost has turned up, and can say what happened.
  const inDoubt = task.attempt?.result?.status === 'unknown' && !hasEnded(task.status);
  const awaitsRetry = task.status === 'planned';
  if (inDoubt && result.status !== 'unknown' && !task.approval && !awaitsRetry) {
    return [ended, moveTask(context, task, 'supervising', 'heardAtLast')];
  }
  // A coding agent commits as it stops, and the conclusion is to say where. Its first line does.
  const isStopped = task.status === 'cancelled' && !task.conclusion;
  if (isStopped && hasSession(context.state, task) && result.artifacts.length > 0) {
    const [branch = ''] = result.summary.split('\n');
    const nextAction = result.nextAction ?? clip(branch, BRANCH_CHARACTERS);
    // It was stopped and has not failed, so nothing is to be rolled back.
    const kept = { ...result, status: 'blocked' as const, nextAction };
    return [emit('attempt.ended', { taskId, attempt, reportId: returned.id, result: kept })];
  }
  return [decline(returned, 'superseded', tick)];
}

/** Work that fails its check has failed, and only a write can have an unknown outcome. */
function checked({ locale }: ActionContext, task: Task, result: WorkResult): WorkResult {
  if (result.status === 'unknown' && !task.writes) return { ...result, status: 'failed' };
  if (result.status !== 'completed' || result.check?.passed !== false) return result;
  const summary = clip(
    messages[locale.language].reasons.fellShort({
      note: result.check.note,
      summary: result.summary,
    }),
    8000,
  );
  return { ...result, status: 'failed', summary };
}
