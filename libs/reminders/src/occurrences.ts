import { DAY_MS, HOUR_MS, instant, toInstant } from '@onduty/kernel';
import {
  comingPeriod,
  coversInstant,
  eachOf,
  hasDate,
  localTime,
  nextOccurrence,
  resolveWhen,
  withException,
  withoutPastExceptions,
  zoneAt,
  type Recurrence,
  type Resolution,
  type TimeContext,
  type When,
  type WorkCalendar,
} from '@onduty/time';
import { z } from 'zod';
import { awaitedAtOf, type Commitment } from './state.js';

/** Of a repeat, the occurrences from one instant to another are left out, or one is moved. */
export const Exception = z.object({ from: instant, to: instant, movedTo: instant.optional() });
export type Exception = z.infer<typeof Exception>;

interface Schedule {
  dueAt: number;
  recurrence?: Recurrence;
  /** When the occurrence that awaits an answer fell due. */
  awaitedAt?: number;
}

/** For this long after it fell due, "this time" means that occurrence and not the next. */
const AT_HAND_MS = 2 * HOUR_MS;
/** Enough for a day of a repeat every quarter of an hour. */
const OCCURRENCES_CHECKED = 100;

/** One that is due and has yet to fire is still ahead. */
export function aheadOf({ dueAt }: Schedule, now: number): number {
  return Math.min(now, dueAt - 1);
}

/** Undefined if no occurrence is left. */
export function scheduleWith(
  schedule: Schedule,
  exceptions: Exception[],
  now: number,
  calendar?: WorkCalendar,
): { dueAt: number; recurrence: Recurrence } | undefined {
  if (!schedule.recurrence) return undefined;
  const after = aheadOf(schedule, now);
  const changed = exceptions.reduce(
    (all, one) => withException(all, one, calendar),
    schedule.recurrence,
  );
  const recurrence = withoutPastExceptions(changed, after);
  const dueAt = nextOccurrence(recurrence, after, calendar);
  return dueAt === undefined ? undefined : { dueAt, recurrence };
}

export function coversAwaited(commitment: Commitment, exceptions: Exception[]): boolean {
  const at = awaitedAtOf(commitment);
  return exceptions.some(({ from }) => Date.parse(from) === at);
}

export function occurrenceAtHand({ dueAt, awaitedAt }: Schedule, now: number): Exception {
  const isFresh = awaitedAt !== undefined && now - awaitedAt < Math.min(AT_HAND_MS, dueAt - now);
  return only(isFresh ? awaitedAt : dueAt);
}

export function only(at: number): Exception {
  return { from: toInstant(at), to: toInstant(at) };
}

/** For each time that `when` lists, the occurrences that it takes in. */
export function occurrencesAt(schedule: Schedule, when: When, context: TimeContext): Exception[] {
  return eachOf(when).flatMap((single) => stretchAt(schedule, single, context) ?? []);
}

function stretchAt(schedule: Schedule, when: When, context: TimeContext): Exception | undefined {
  const { now, itinerary } = context;
  const { clocks, zone, ...days } = when;
  const namesDays = hasDate(when) || (when.until ?? when.lasting) !== undefined;
  // With none left today, "the next two days" are tomorrow and the day after.
  const isTodayOver =
    localTime(schedule.dueAt, context.zone).date > localTime(now, context.zone).date;
  if (days.lasting && !days.from && !hasDate(days) && isTodayOver) days.from = { relativeDay: 1 };
  const period = namesDays
    ? comingPeriod(days, { ...context, ...(zone && { zone, itinerary: undefined }) })
    : { from: now - AT_HAND_MS, to: schedule.dueAt + DAY_MS };
  if (!period) return undefined;

  const { dayPart } = when;
  const isAtHour = (at: number) => {
    const local = zone ?? (itinerary ? zoneAt(itinerary, at) : context.zone);
    return coversInstant({ clocks, dayPart }, at, { ...context, zone: local });
  };
  const takesAll = namesDays && !clocks;
  const within = occurrencesWithin(schedule, period, takesAll ? 2 : OCCURRENCES_CHECKED, context);
  const [first, second] = takesAll ? within : within.filter(isAtHour);
  if (first === undefined) return undefined;
  return takesAll && second !== undefined
    ? { from: toInstant(first), to: toInstant(period.to - 1) }
    : only(first);
}

/** The first `count` of those that are ahead or await an answer. */
export function occurrencesWithin(
  { dueAt, recurrence, awaitedAt }: Schedule,
  { from, to }: { from: number; to: number },
  count: number,
  { calendar }: { calendar?: WorkCalendar },
): number[] {
  const found = awaitedAt !== undefined && awaitedAt >= from && awaitedAt < to ? [awaitedAt] : [];
  const following = (after: number) => recurrence && nextOccurrence(recurrence, after, calendar);
  let at = dueAt >= from ? dueAt : following(from - 1);
  while (at !== undefined && at < to && found.length < count) {
    found.push(at);
    at = following(at);
  }
  return found;
}

/** "To 10" keeps the occurrence's day, and "to Thursday" is the Thursday nearest to it. */
export function newTimeFor(at: number, when: When, context: TimeContext): Resolution {
  const isBareWeekday = when.weekdays !== undefined && !hasDate({ ...when, weekdays: undefined });
  const now = isBareWeekday ? Math.max(context.now, at - 3 * DAY_MS) : context.now;
  const resolution = resolveWhen(when, { ...context, now, around: at });
  return resolution.kind === 'at' && resolution.recurrence
    ? { kind: 'unclear', why: 'conflict' }
    : resolution;
}

/**
 * Whether "done", with nothing awaiting it, is for the next occurrence. Otherwise it is a second
 * word on the last one, and must not cost the next.
 */
export function isDoneEarly({ dueAt, lastDueAt }: Commitment, now: number, zone: string): boolean {
  if (lastDueAt === undefined) return true;
  const dayOf = (at: number) => localTime(at, zone).date;
  const isNearer = dueAt - now < now - lastDueAt;
  return isNearer && (dayOf(dueAt) === dayOf(now) || dayOf(lastDueAt) !== dayOf(now));
}
