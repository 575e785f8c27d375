import {
  following,
  toInstant,
  type Cause,
  type EventData,
  type LogEvent,
  type Tick,
} from '@onduty/kernel';
import type { Slot } from '@onduty/time';
import { recall, recallableAt } from '../briefs/post.js';
import type { SkipReason } from '../events.js';
import { briefHeldUntil, readerOf } from '../parties.js';
import {
  atOnce,
  freshCause,
  type BatchState,
  type DueJob,
  type RoutineContext,
  type RunContext,
} from '../processor/context.js';
import { nextStart } from '../schedule.js';
import { endRun } from './end.js';
import { pauseAt, reportPause } from './pauses.js';

/** A run that starts later than this is a catch-up. */
const ON_TIME_MS = 60_000;
const BETWEEN_CATCH_UPS_MS = 5000;
/** Past this many, the occurrences that an outage swallowed are recorded as one span. */
const SKIPS_LISTED = 30;

/**
 * Every occurrence that is due becomes a skip, except the latest, which may become a run. A pause
 * is like an outage: what falls due in it waits for its end.
 */
export function occurrenceJob(context: RoutineContext): DueJob | undefined {
  const { next, run, paused } = context.routine;
  // Neither a dry run nor a recall lasts long, and neither may cost an occurrence.
  const mustWait = run?.trigger === 'dry_run' || (run?.phase === 'sending' && run.undecided > 0);
  if (!next || mustWait || paused || context.state.governance.paused) return undefined;

  return {
    at: next.at,
    act(tick, batch) {
      const { skips, latest } = skipAllButLatest(context, next, tick);
      const reason = whyNot(context, latest, tick.now);
      const makingWay = reason ? undefined : makeWay(context, tick);
      if (makingWay) return { events: makingWay };

      // In one commit, so that a pause is reported once and whole.
      const events =
        reason || run
          ? [...skips, skip(context, latest, reason ?? 'overlap', tick)]
          : [...skips, ...queueOccurrence(context, latest, tick, batch)];
      return { events: [...events, ...reportPause(context, events, tick)] };
    },
  };
}

function slotAfter({ state, routine: { spec } }: RoutineContext, after: number, now: number) {
  if (!('schedule' in spec)) return undefined;
  const { until } = spec.preferences;
  const slot = nextStart(spec, after, state.config.calendar);
  return slot && slot.at <= Math.min(now, until ? Date.parse(until) : now) ? slot : undefined;
}

function skipAllButLatest(context: RoutineContext, first: Slot, tick: Tick) {
  const { now } = tick;
  const skips: LogEvent[] = [];
  let latest = first;
  for (let after = slotAfter(context, latest.at, now); after;) {
    const through = skips.length === SKIPS_LISTED ? lastButOne(context, latest, now) : undefined;
    const reason = latest.skip && !through ? 'day_off' : (pauseAt(context, latest.at) ?? 'missed');
    skips.push(skip(context, latest, reason, tick, through));
    latest = through ? (slotAfter(context, through, now) ?? after) : after;
    after = slotAfter(context, latest.at, now);
  }
  return { skips, latest };
}

/** Looks ever further back from now, so that its cost does not grow with the outage. */
function lastButOne(context: RoutineContext, first: Slot, now: number): number {
  for (let backMs = 1000; ; backMs *= 2) {
    const from = Math.max(now - backMs, first.at);
    const times = from === first.at ? [first.at] : [];
    for (let slot = slotAfter(context, from, now); slot; slot = slotAfter(context, slot.at, now)) {
      times.push(slot.at);
    }
    if (times.length >= 2 || from === first.at) return times.at(-2) ?? first.at;
  }
}

function skip(
  context: RoutineContext,
  slot: Slot,
  reason: SkipReason,
  tick: Tick,
  through?: number,
) {
  return following(freshCause(context, tick), tick)('run.skipped', {
    routine: context.routine.name,
    occurrence: toInstant(slot.at),
    through: through === undefined ? undefined : toInstant(through),
    reason,
    holiday: reason === 'day_off' ? slot.skip?.name : undefined,
  });
}

/** Ends or recalls the run before, if it need not stand in the way. */
function makeWay(context: RoutineContext, tick: Tick): LogEvent[] | undefined {
  const { run } = context.routine;
  if (!run) return undefined;
  const earlier = { ...context, run };
  if (givesWay(earlier, tick.now)) return endRun(earlier, 'superseded', tick, run.phase);
  const isStale = (recallableAt(earlier) ?? Infinity) <= tick.now;
  return isStale ? recall(earlier, tick) : undefined;
}

function queueOccurrence(
  context: RoutineContext,
  slot: Slot,
  tick: Tick,
  batch: BatchState,
): LogEvent[] {
  const { now } = tick;
  const isLate = now - slot.at > ON_TIME_MS;
  if (isLate) batch.lastCatchUpAt = Math.max(now, batch.lastCatchUpAt) + BETWEEN_CATCH_UPS_MS;
  const runId = tick.newId();
  return queue(freshCause(context, tick, runId), tick, {
    routine: context.routine.name,
    runId,
    trigger: isLate ? 'catch_up' : 'schedule',
    occurrence: toInstant(slot.at),
    notBefore: toInstant(isLate ? batch.lastCatchUpAt : now),
  });
}

function whyNot(context: RoutineContext, slot: Slot, now: number): SkipReason | undefined {
  const { spec } = context.routine;
  if (slot.skip) return 'day_off';
  if (slot.at <= context.state.routines.releasedAt) return 'restored';
  const catchUpMs = 'catchUpMs' in spec ? spec.catchUpMs : 0;
  const isTooLate = now - slot.at > Math.max(catchUpMs, ON_TIME_MS);
  return isTooLate ? (pauseAt(context, slot.at) ?? 'expired') : undefined;
}

/** A run that is only waiting has posted and moved nothing, so a newer one covers all that it would. */
function givesWay({ state, routine, run }: RunContext, now: number): boolean {
  if (run.trigger === 'asked' && run.phase !== 'over_budget') return false;
  if (run.phase === 'over_budget' || run.orphaned) return true;
  if (run.phase === 'queued') return run.trigger === 'catch_up' && !run.resumed;
  // All night, one that is held keeps the others from being read and worded for nothing.
  const reader = readerOf(state, routine);
  return run.phase === 'held' && !(reader && briefHeldUntil(state, routine, reader, now));
}

/** The event's id is the run's. */
function queue(cause: Cause, tick: Tick, data: EventData<'run.queued'>): LogEvent[] {
  return [following(cause, { ...tick, newId: () => data.runId })('run.queued', data)];
}

/** A run that somebody asked for follows the one under way, unless that is only waiting. */
export function askedJob(context: RoutineContext): DueJob | undefined {
  const { asked, run, spec, name } = context.routine;
  const [request] = asked;
  if (!request || 'everyMs' in spec) return undefined;
  const { runId, dry } = request.data;

  if (run) {
    const isHeld = run.phase === 'held' && run.occurrence !== undefined;
    if (dry || !(isHeld || run.phase === 'over_budget')) return undefined;
    return atOnce((tick) => ({
      events: endRun({ ...context, run }, 'superseded', tick, run.phase),
    }));
  }
  return atOnce((tick) => {
    const cause = { ...freshCause(context, tick, runId), id: request.id, traceId: request.traceId };
    const trigger = dry ? 'dry_run' : 'asked';
    const notBefore = toInstant(tick.now);
    return { events: queue(cause, tick, { routine: name, runId, trigger, notBefore }) };
  });
}
