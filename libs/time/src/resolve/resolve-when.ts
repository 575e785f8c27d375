import { sameLocalTime, zoneAt } from '../calendar/itinerary.js';
import { combine, hasDate, hasTimeOfDay, isElapsed, isSame, without } from '../parts.js';
import type { TimeContext, Resolution, When } from '../when.js';
import { isWithinReason } from './dates.js';
import { withImpliedOffset, withImpliedRepeat } from './implied.js';
import { eachOf } from './lists.js';
import { resolveOnce, unclear } from './once.js';
import { resolveRepeat } from './repeat.js';
import { onSeveralDates } from './several-dates.js';

/** Turns what was said into an instant, or says why it cannot. It never guesses. */
export function resolveWhen(when: When, context: TimeContext): Resolution {
  const [only, ...others] = resolveEach(when, context);
  return only && others.length === 0 ? only : unclear('conflict');
}

/** Like `resolveWhen`, but a list that no one schedule can hold gives one result for each part. */
export function resolveEach(when: When, context: TimeContext): Resolution[] {
  if (when.perhaps) {
    const sure = without(when, 'perhaps');
    const alone = resolveEach(sure, context);
    const joined = resolveEach(combine(sure, when.perhaps), context);
    return isSame(alone, joined) ? alone : [unclear('whichDay')];
  }
  const each = eachOf(when).map((single) => resolveSingle(single, context));
  const together = onSeveralDates(each, when.zone ?? context.zone);
  return together ? [together] : each;
}

function resolveSingle(single: When, context: TimeContext): Resolution {
  const when = withImpliedRepeat(withImpliedOffset(single));
  if (when.problem) return unclear(when.problem);
  if (when.aside) return unclear('vague');
  if (!isWithinReason(when)) return unclear('invalid');
  const local = { ...context, zone: when.zone ?? context.zone };
  if (when.repeat) {
    const resolution = resolveRepeat(when, when.repeat, local);
    return when.zone ? pinned(resolution) : resolution;
  }

  if (when.except) return unclear('unsupported');
  const once = unbounded(when);
  if (!once || (once.hours ?? once.lasting ?? once.count)) return unclear('vague');
  return once.problem ? unclear(once.problem) : resolveWhereTheyAre(once, local);
}

function pinned(resolution: Resolution): Resolution {
  if (resolution.kind !== 'at' || resolution.recurrence?.kind !== 'calendar') return resolution;
  return { ...resolution, recurrence: { ...resolution.recurrence, pinned: true } };
}

function resolveWhereTheyAre(when: When, context: TimeContext): Resolution {
  const { now, zone, around, itinerary } = context;
  if (!itinerary || when.zone || isElapsed(when)) return resolveOnce(when, context);
  const resolution = resolveOnce(when, {
    ...context,
    around: around && sameLocalTime(around, zoneAt(itinerary, around), { zone }),
  });
  if (resolution.kind !== 'at') return resolution;
  const dueAt = sameLocalTime(resolution.dueAt, zone, itinerary);
  return dueAt > now ? { kind: 'at', dueAt } : resolution;
}

/** "Until 3pm" and "from tomorrow" are one time each. A range is not, and gives undefined. */
export function unbounded(when: When): When | undefined {
  const { from, until } = when;
  if (!from && !until) return when;
  const rest = without(when, 'from', 'until');
  if (until && (from ?? (hasDate(rest) || hasTimeOfDay(rest)))) return undefined;
  return combine(rest, from ?? until ?? {});
}
