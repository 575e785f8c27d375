import { DATE_PARTS, hasDate, hasTimeOfDay, isSame, only, without } from '../parts.js';
import type { When } from '../when.js';
import { exactly, readingsOf } from './times-of-day.js';

const TIME_PARTS = ['clocks', 'dayPart'] as const;
const SHARED_PARTS = ['zone', 'waking', 'from', 'until', 'lasting', 'except', 'frequency'] as const;
/** So many bare weekdays are a habit: "Mon/Wed/Fri", 「周一三五」. */
const WEEKDAYS_OF_A_HABIT = 3;

/**
 * The separate times in "Monday and Friday at 3" or "weekdays at 7 and weekends at 9". Most
 * expressions hold one, and so does a repeat that can name them all.
 */
export function eachOf(when: When): When[] {
  if (when.problem ?? when.perhaps) return [when];
  const members = completed([without(when, 'also'), ...(when.also ?? [])]);
  const singles = (asOneYearly(members) ?? members).flatMap(spread);
  // "Twice, at 3 and at 5".
  return when.count === singles.length && !when.repeat
    ? singles.map((single) => without(single, 'count'))
    : singles;
}

/** Each member of a list takes from its neighbours what it leaves unsaid. */
function completed(members: When[]): When[] {
  if (members.length === 1) return members;
  const shared = members.reduce(
    (all, member) => ({ ...all, ...only(member, ...SHARED_PARTS) }),
    {},
  );
  const repeat = members.find((member) => member.repeat)?.repeat;
  const done: When[] = [];

  for (const [index, member] of members.entries()) {
    const neighbours = [...members.slice(index), ...done.toReversed()];
    const timed = neighbours.find(hasTimeOfDay) ?? {};
    const dated = { ...inheritedDate(member, done.at(-1), neighbours), ...member };
    const isOneDay = (dated.relativeDay ?? dated.relativeWeek ?? dated.delay) !== undefined;
    done.push({
      ...shared,
      ...(repeat && !isOneDay && { repeat: done.at(-1)?.repeat ?? repeat }),
      ...only(timed, ...TIME_PARTS),
      ...dated,
    });
  }
  return done;
}

function inheritedDate(member: When, previous: When | undefined, neighbours: When[]): When {
  const names = (part: keyof When) => part in member && !hasDate(without(member, part));
  // "March and September on the 1st".
  if (names('month')) return only(neighbours.find((one) => one.monthDays) ?? {}, 'monthDays');
  if (!previous) return {};
  if (!hasDate(member) && !member.repeat) return only(previous, ...DATE_PARTS);
  if (names('weekdays') && !member.repeat) return only(previous, 'relativeWeek');
  const wider = only(previous, 'year', 'relativeYear', 'lunar');
  if (names('monthDays')) return { ...wider, ...only(previous, 'month', 'relativeMonth') };
  return member.month === undefined ? {} : wider;
}

/** "Every 1 March and 15 September", "quarterly on the 10th of January, April, July and October". */
function asOneYearly(members: When[]): When[] | undefined {
  const [first] = members;
  if (!first?.repeat || members.length === 1) return undefined;
  const { unit, every } = first.repeat;
  if (unit !== 'year' && (unit !== 'month' || every === 1)) return undefined;
  const isPlainDate = (member: When) =>
    !member.lunar &&
    isSame(only(member, 'repeat', ...TIME_PARTS), only(first, 'repeat', ...TIME_PARTS));
  const dates = members.map(({ month, monthDays = [] }) =>
    month === undefined ? [] : monthDays.map((day) => ({ month, day })),
  );
  if (!members.every(isPlainDate) || dates.some(({ length }) => length === 0)) return undefined;
  const repeat = unit === 'year' ? first.repeat : ({ unit: 'year', every: 1 } as const);
  return [{ ...without(first, 'month', 'monthDays'), repeat, dates: dates.flat() }];
}

/** What does not repeat has one day and one hour. */
function spread(when: When): When[] {
  const { repeat, lasting, until, weekdays = [], relativeWeek } = when;
  if (repeat ?? lasting ?? until) return [when];
  if (weekdays.length >= WEEKDAYS_OF_A_HABIT && relativeWeek === undefined)
    return [{ ...when, repeat: { unit: 'week', every: 1 } }];
  if (when.weekdays && when.monthDays) return byPart('clocks', when);
  return byPart('weekdays', when)
    .flatMap((one) => byPart('monthDays', one))
    .flatMap((one) => byPart('clocks', one));
}

function byPart(part: 'weekdays' | 'monthDays' | 'clocks', when: When): When[] {
  const values: unknown[] = when[part] ?? [];
  return values.length > 1 ? values.map((value) => ({ ...when, [part]: [value] })) : [when];
}

/** In "at 7pm to eat and at 9 to read" the day goes on, so the 9 is in the evening. */
export function laterInDay(earlier: When, next: When): When {
  const [before, clock] = [earlier.clocks?.at(-1), next.clocks?.[0]];
  if (!before || !clock || next.clocks?.length !== 1 || hasDate(next)) return next;
  const start = readingsOf(before, earlier)[0] ?? 0;
  const later = readingsOf(clock, next).filter((time) => time > start);
  if (later.length === 0 || readingsOf(clock, next).length === 1) return next;
  return { ...next, clocks: [exactly(Math.min(...later))] };
}
