import type { Recurrence } from '../recurrence.js';
import { formatDate, parseClock } from './days.js';
import { zoneAt } from './itinerary.js';
import { nextRegular } from './occurrence.js';
import type { WorkCalendar } from './work-calendar.js';
import { wallTime } from './zone.js';

/** The occurrences from one instant to another are left out. With `movedTo`, one comes instead. */
export interface Exception {
  from: string;
  to: string;
  movedTo?: string;
}

export function withException(
  recurrence: Recurrence,
  exception: Exception,
  calendar?: WorkCalendar,
): Recurrence {
  const [from, to] = [Date.parse(exception.from), Date.parse(exception.to)];
  const kept = (recurrence.added ?? []).filter(
    (at) => Date.parse(at) < from || Date.parse(at) > to,
  );
  const added = exception.movedTo === undefined ? kept : [...kept, exception.movedTo];
  const changed = { ...recurrence, added: unlessEmpty(added) };

  const first = nextRegular(recurrence, from - 1, calendar);
  if (first === undefined || first > to) return changed;
  // A day that is skipped whole stays so if the repeat is moved to another hour.
  const days = exception.movedTo === undefined ? wholeDays(recurrence, first, to) : undefined;
  if (days && changed.kind === 'calendar')
    return { ...changed, except: [...(changed.except ?? []), days] };
  const gap = { from: new Date(first).toISOString(), to: exception.to };
  return { ...changed, skipped: [...(recurrence.skipped ?? []), gap] };
}

function wholeDays(recurrence: Recurrence, from: number, to: number) {
  if (recurrence.kind === 'interval') return undefined;
  const times = recurrence.times.map(parseClock);
  const first = wallTime(from, zoneAt(recurrence, from));
  const last = wallTime(to, zoneAt(recurrence, to));
  const isWhole = first.msOfDay <= Math.min(...times) && last.msOfDay >= Math.max(...times);
  return isWhole ? { from: formatDate(first.day), to: formatDate(last.day) } : undefined;
}

/** So that they neither pile up nor get shown for ever. */
export function withoutPastExceptions(recurrence: Recurrence, now: number): Recurrence {
  const pruned = {
    ...recurrence,
    skipped: unlessEmpty(recurrence.skipped?.filter(({ to }) => Date.parse(to) > now)),
    added: unlessEmpty(recurrence.added?.filter((at) => Date.parse(at) > now)),
  };
  if (pruned.kind === 'interval') return pruned;
  const today = formatDate(wallTime(now, zoneAt(pruned, now)).day);
  return { ...pruned, except: unlessEmpty(pruned.except?.filter(({ to }) => to >= today)) };
}

function unlessEmpty<Item>(items: Item[] | undefined): Item[] | undefined {
  return items?.length ? items : undefined;
}
