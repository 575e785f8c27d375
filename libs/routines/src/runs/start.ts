import {
  earliest,
  soonest,
  toInstant,
  type Action,
  type Employee,
  type LogEvent,
  type RoutineSpec,
  type RoutineWork,
  type Tick,
} from '@onduty/kernel';
import { assess } from '@onduty/tasks';
import { clip } from '@onduty/text';
import { postDraft } from '../briefs/post.js';
import { awaitsEffect } from '../fold/runs.js';
import { grantFor } from '../grants.js';
import { OWN_WORK } from '../own-tasks.js';
import { readerOf } from '../parties.js';
import {
  keeperMessages,
  runEmitter,
  type DueJob,
  type RoutineContext,
  type RunContext,
} from '../processor/context.js';
import type { Run } from '../state.js';
import { failRun, proposeEach } from './end.js';

const MAX_AT_ONCE = 8;
const MAX_CATCH_UPS_AT_ONCE = 2;
/** How long a catch-up stands back for people and reminders. */
const COURTESY_MS = 60_000;
const TITLE_CHARACTERS = 120;

/** What the employee has on its hands. */
export interface Load {
  running: number;
  catchingUp: number;
  /** From when a person or a reminder needs it. */
  neededAt: number;
}

export function loadOf({ routines, inbox, decisions, timers, outbox }: Employee): Load {
  const load = { running: 0, catchingUp: 0 };
  for (const { run } of routines.all.values()) {
    if (!run) continue;
    if (awaitsEffect(run)) load.running += 1;
    if (run.trigger === 'catch_up' && !isWaiting(run)) load.catchingUp += 1;
  }
  const isTalking = inbox.lanes.size + inbox.firedTimers.size + decisions.size > 0;
  const dueAt = soonest(earliest(timers.unfired), earliest(outbox.ready));
  return { ...load, neededAt: isTalking ? 0 : (dueAt ?? Infinity) };
}

function isWaiting({ phase }: Run): boolean {
  return ['queued', 'over_budget', 'held', 'sending'].includes(phase);
}

export function startJob(context: RunContext, load: Load): DueJob | undefined {
  const { trigger, notBefore } = context.run;
  const isCatchUp = trigger === 'catch_up';
  if (load.running >= MAX_AT_ONCE) return undefined;
  if (isCatchUp && load.catchingUp >= MAX_CATCH_UPS_AT_ONCE) return undefined;
  return {
    at: isCatchUp && load.neededAt <= notBefore ? notBefore + COURTESY_MS : notBefore,
    act(tick, batch) {
      // The next is counted against the state that this one leaves.
      if (batch.hasStartedARun) return { events: [] };
      batch.hasStartedARun = true;
      return { events: start(context, tick) };
    },
  };
}

/** Why a routine cannot do as its keeper wants, in which case it does nothing at all. */
export function obstacleTo(context: RoutineContext): string | undefined {
  const { state, routine } = context;
  const { unreadable, to = '' } = routine.spec;
  if (unreadable !== undefined)
    return keeperMessages(context).unreadablePreferences({ file: unreadable });
  return readerOf(state, routine) ? undefined : keeperMessages(context).noReader({ to });
}

function start(context: RunContext, tick: Tick): LogEvent[] {
  const { routine, run } = context;
  const { spec } = routine;
  const obstacle = obstacleTo(context);
  if (obstacle !== undefined) return failRun(context, obstacle, tick);
  if (spec.kind === 'task' && run.trigger === 'dry_run')
    return dryRunTask(context, spec.work, tick);

  if (spec.kind === 'collection') {
    const asking = proposeEach(context, tick, [{ type: 'START_COLLECTION' }]);
    return [runStarted(context, spec, {}, tick), ...asking];
  }

  const works = worksOf(spec).map(([key, work]) => ({ key, work, taskId: tick.newId() }));
  const tasks = Object.fromEntries(works.map(({ key, taskId }) => [key, taskId]));
  const actions = works.map(({ work, taskId }) => taskFor(context, work, taskId));
  return [runStarted(context, spec, tasks, tick), ...proposeEach(context, tick, actions)];
}

export function runStarted(
  context: RunContext,
  spec: RoutineSpec,
  tasks: Run['tasks'],
  tick: Tick,
) {
  const { emit, which } = runEmitter(context, tick);
  const deadline = toInstant(tick.now + ('timeLimitMs' in spec ? spec.timeLimitMs : 0));
  return emit('run.started', { ...which, deadline, tasks });
}

function worksOf(spec: RoutineSpec): [string, RoutineWork][] {
  if (spec.kind === 'task') return [[OWN_WORK, spec.work]];
  return Object.entries(spec.kind === 'brief' ? spec.sources : {}).flatMap(([name, source]) =>
    source.kind === 'task'
      ? [[name, { executor: source.executor, goal: source.goal }] as const]
      : [],
  );
}

function assessed({ state: { config }, routine }: RoutineContext, work: RoutineWork) {
  return assess(config, routine.owner?.recipient.person ?? config.manager, work);
}

/** Its operations are named, so that they do not depend on who is sent the result. */
function taskFor(context: RoutineContext, work: RoutineWork, taskId: string): Action {
  const operations = work.operations ?? [...(assessed(context, work)?.operations.keys() ?? [])];
  const title = clip(work.goal, TITLE_CHARACTERS);
  return { type: 'CREATE_TASK', ...work, taskId, title, operations };
}

function dryRunTask(context: RunContext, work: RoutineWork, tick: Tick): LogEvent[] {
  const { state, routine } = context;
  const say = keeperMessages(context);
  const lacksGrant =
    assessed(context, work)?.writes && !grantFor(state, routine.name, routine.spec);
  const lines = [
    say.dryRun({ title: routine.spec.title ?? routine.name }),
    say.wouldRun({ executor: work.executor, goal: work.goal }),
    ...(lacksGrant ? [say.wouldBeRefused()] : []),
  ];
  return postDraft(context, { text: lines.join('\n'), reported: [], folded: [], cuts: [] }, tick);
}
