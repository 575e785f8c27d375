import { withoutFullStop } from '@onduty/i18n';
import {
  entryOf,
  following,
  NO_SPEND,
  type Action,
  type EventOf,
  type LogEvent,
  type Tick,
} from '@onduty/kernel';
import { hasEnded, tasksNamed } from '@onduty/tasks';
import { suggestedBudget } from '../budgets.js';
import type { RunOutcome } from '../events.js';
import { costOf } from '../fold/runs.js';
import {
  keeperLanguage,
  keeperMessages,
  keeperNotice,
  propose,
  runEmitter,
  type RunContext,
} from '../processor/context.js';

/** A routine that runs often is not to tell of the same trouble each time. */
const SAME_TROUBLE_MS = 20 * 3_600_000;

export function cancelTasks({ state }: RunContext, taskIds: string[], reason?: string): Action[] {
  return tasksNamed(state.tasks, taskIds)
    .filter(({ status, attempt }) => !hasEnded(status) && attempt?.result?.status !== 'completed')
    .map(({ taskId }) => ({ type: 'UPDATE_TASK', taskId, change: { kind: 'cancel', reason } }));
}

/** Each in a proposal of its own, so that one which has just ended does not save the others. */
export function proposeEach({ run }: RunContext, tick: Tick, actions: Action[]): LogEvent[] {
  return actions.flatMap((action) => propose(run.cause, tick, [action]));
}

/** Ends a run, and calls off whatever it still has executors doing. */
export function endRun(
  context: RunContext,
  outcome: RunOutcome,
  tick: Tick,
  reason?: string,
): LogEvent[] {
  const { state, run } = context;
  const { emit, which } = runEmitter(context, tick);
  return [
    emit('run.ended', { ...which, outcome, reason, spent: costOf(state, run) }),
    ...proposeEach(context, tick, cancelTasks(context, Object.values(run.tasks), reason)),
  ];
}

export function endStray(queued: EventOf<'run.queued'>, tick: Tick): LogEvent {
  const { routine, runId } = queued.data;
  return following(queued, tick)('run.ended', {
    routine,
    runId,
    outcome: 'cancelled',
    spent: NO_SPEND,
  });
}

export function failRun(context: RunContext, reason: string, tick: Tick): LogEvent[] {
  const why = withoutFullStop(reason, keeperLanguage(context));
  const notice = keeperNotice(context, (say) => say.failed({ name: context.routine.name, why }));
  return [
    ...endRun(context, 'failed', tick, reason),
    ...proposeEach(context, tick, isOldNews(context, reason, tick.now) ? [] : [notice]),
  ];
}

export function refusalOf(context: RunContext): string {
  const rule = context.run.refusal ?? '';
  return keeperMessages(context).refused({
    why: entryOf(context.refusals, rule)?.explanation ?? rule,
  });
}

export function pauseAtBudget(context: RunContext, tick: Tick): LogEvent[] {
  const { routine } = context;
  const { emit, which } = runEmitter(context, tick);
  const enough = suggestedBudget(routine)?.tokens;
  const notice = keeperNotice(context, (say) =>
    [
      say.overBudget({ name: routine.name }),
      ...(enough ? [say.suggestBudget({ tokens: enough })] : []),
    ].join(' '),
  );
  return [
    emit('run.over_budget', which),
    ...proposeEach(context, tick, isOldNews(context, 'over_budget', tick.now) ? [] : [notice]),
  ];
}

function isOldNews({ routine, run }: RunContext, reason: string, now: number): boolean {
  if (run.occurrence === undefined) return false;
  const last = routine.history.findLast(({ outcome }) => outcome !== 'skipped');
  return last?.reason === reason && now - last.at < SAME_TROUBLE_MS;
}
