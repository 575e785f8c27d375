import type { LogEvent, Tick } from '@onduty/kernel';
import { awaitsConfirmation, hasEnded, spentBy, type Task } from '@onduty/tasks';
import { checkAndPost, holdOrPost, recall, staleAt } from '../briefs/post.js';
import { readJob } from '../briefs/read.js';
import { withoutModel, wordBrief } from '../briefs/word.js';
import type { RunOutcome } from '../events.js';
import { unreadBy } from '../fold/runs.js';
import { OWN_WORK } from '../own-tasks.js';
import { atOnce, keeperMessages, type DueJob, type RunContext } from '../processor/context.js';
import { endRun, failRun, pauseAtBudget, refusalOf } from './end.js';
import { runStarted, startJob, type Load } from './start.js';

const MAX_STARTS = 3;

const commit = (events: (tick: Tick) => LogEvent[]) => atOnce((tick) => ({ events: events(tick) }));

/** What a run needs next. Nothing, while it waits for an effect, a verdict or a receipt. */
export function runJob(context: RunContext, load: Load): DueJob | undefined {
  const { state, run } = context;
  const end = run.message?.end ?? earlyEndOf(context);
  if (end) return commit((tick) => endRun(context, end, tick));
  if (run.undecided > 0) return undefined;
  const mayGoOn = !state.governance.paused || run.trigger === 'dry_run';

  switch (run.phase) {
    case 'queued':
      return mayGoOn ? startJob(context, load) : undefined;
    case 'reading':
      if (run.orphaned) return commit((tick) => startAgain(context, tick));
      if (unreadBy(run).length > 0) return readJob(context);
      return mayGoOn ? atOnce((tick, batch) => wordBrief(context, tick, batch)) : undefined;
    case 'wording':
      // Nobody knows what the call cost, so it is charged all that it reserved.
      if (!run.orphaned) return undefined;
      return commit((tick) => withoutModel(context, 'interrupted', run.reserved, tick));
    case 'ready':
    case 'held':
      return mayGoOn ? { at: run.notBefore, act: (tick) => holdOrPost(context, tick) } : undefined;
    case 'checking':
      return run.orphaned ? atOnce((tick) => checkAndPost(context, tick)) : undefined;
    case 'drafted':
      return commit((tick) => endUnsent(context, tick));
    case 'sending': {
      const at = staleAt(context);
      return at === undefined ? at : { at, act: (tick) => ({ events: recall(context, tick) }) };
    }
    case 'working':
      return workJob(context);
    case 'over_budget':
      return undefined;
  }
}

function earlyEndOf({ state, routine, run }: RunContext): RunOutcome | undefined {
  if (run.undecided > 0 || run.phase === 'sending' || run.phase === 'working') return undefined;
  // Between the backup and the loss, it may have gone on to its end.
  if (run.queuedAt < state.routines.releasedAt) return 'maybe_posted';
  const isUnwanted = routine.paused && run.occurrence !== undefined;
  return routine.gone || isUnwanted ? 'cancelled' : undefined;
}

/** After a crash. What it had read stands, and its tasks go on. */
function startAgain(context: RunContext, tick: Tick): LogEvent[] {
  const { spec, tasks, starts } = context.run;
  return starts < MAX_STARTS
    ? [runStarted(context, spec, tasks, tick)]
    : failRun(context, keeperMessages(context).interrupted(), tick);
}

/** For a draft that has had its verdict, or needed none, and is not on its way to its reader. */
function endUnsent(context: RunContext, tick: Tick): LogEvent[] {
  const { trigger, draft } = context.run;
  if (trigger === 'dry_run') return endRun(context, 'dry_run', tick);
  if (draft?.text === undefined) return endRun(context, 'silent', tick);
  return failRun(context, refusalOf(context), tick);
}

/** The task reports for itself, so its run has only to end with it. */
function workJob(context: RunContext): DueJob | undefined {
  const { state, routine, run } = context;
  // Once people are asked, the digest is a commitment like any other.
  if (run.spec.kind === 'collection' && run.refusal === undefined)
    return commit((tick) => endRun(context, 'completed', tick));
  const task = state.tasks.all.get(run.tasks[OWN_WORK] ?? '');
  if (!task) return commit((tick) => failRun(context, refusalOf(context), tick));
  if (hasEnded(task.status)) return commit((tick) => endWith(context, task, tick));

  // A write whose outcome is unknown is for a person to settle, and must not be done again first.
  if (awaitsConfirmation(task)) return undefined;
  if (routine.gone) return commit((tick) => endRun(context, 'cancelled', tick));
  const reason = keeperMessages(context).outOfTime();
  return {
    at: run.deadline,
    act: (tick) => ({ events: endRun(context, 'failed', tick, reason) }),
  };
}

function endWith(context: RunContext, task: Task, tick: Tick): LogEvent[] {
  const { spec, resumed } = context.run;
  if (task.status === 'completed') return endRun(context, 'completed', tick);
  if (task.status === 'cancelled') return endRun(context, 'cancelled', tick, task.reason);

  const { tokens = Infinity, money = Infinity } = 'budget' in spec ? spec.budget : {};
  const spent = spentBy(task);
  const isAtBudget = !resumed && (spent.tokens >= tokens || spent.money >= money);
  return isAtBudget ? pauseAtBudget(context, tick) : endRun(context, 'failed', tick, task.reason);
}
