import {
  isStoodDown,
  type Cause,
  type EmployeeState,
  type EventData,
  type EventOf,
  type Party,
} from '@onduty/kernel';
import { countsWorkdays, dayStatus, localTime, type WorkCalendar } from '@onduty/time';
import type { CalendarWarning, Routine } from '../state.js';

type Warned = EventData<'calendar.warned'>;

const keyOf = ({ year, person }: Warned) => JSON.stringify([year, person]);
/** National Day stands for its year. */
const lacks = (calendar: WorkCalendar, year: number) => !dayStatus(calendar, `${year}-10-01`).known;

/** The manager can mend it, so they hear as well as whoever relies on it, and each once a year. */
function warn(state: EmployeeState, year: number, cause: Cause, person?: string, party?: Party) {
  const { missingYears, warnedYears } = state.routines;
  const warnings: CalendarWarning[] = [{ year, cause }];
  if (person !== undefined && person !== state.config?.manager) {
    warnings.push({ year, cause, person, party });
  }
  for (const warning of warnings) {
    if (!warnedYears.has(keyOf(warning))) missingYears.set(keyOf(warning), warning);
  }
}

/** For a routine that has just been given its next time. */
export function checkCalendarOf(state: EmployeeState, { next, cause, owner, spec }: Routine): void {
  const year = next?.calendarMissing;
  if (year !== undefined) warn(state, year, cause, owner?.recipient.person ?? spec.to, owner);
}

/** For a reminder that has just been given its next time. */
export function checkCalendarFor(
  state: EmployeeState,
  event: EventOf<'commitment.made' | 'commitment.moved' | 'commitment.triggered'>,
): void {
  const { config, commitments, routines } = state;
  const commitment = commitments.all.get(event.data.commitmentId);
  const recurrence = commitment?.recurrence;
  if (!config || !commitment || !recurrence || !countsWorkdays(recurrence)) return;
  const { date } = localTime(commitment.dueAt, recurrence.zone);
  if (dayStatus(config.calendar, date).known) return;

  const year = Number(date.slice(0, 4));
  const { owner: recipient, address, requester, cause } = commitment;
  const party = requester ?? { recipient, address };
  const { person } = party.recipient;
  if (event.type === 'commitment.made') {
    // Its confirmation says so.
    const told = person === config.manager ? { year } : { year, person };
    routines.warnedYears.add(keyOf(told));
  }
  warn(state, year, cause, person, party);
}

export function foldWarned({ routines }: EmployeeState, warned: Warned): void {
  routines.missingYears.delete(keyOf(warned));
  routines.warnedYears.add(keyOf(warned));
}

/** The next year that the manager must hear of in advance: on 1 December, at 09:00 in China. */
export function decemberWarning(
  state: EmployeeState,
): (CalendarWarning & { at: number }) | undefined {
  const { config, routines } = state;
  if (!config?.calendar.country || !routines.configured || isStoodDown(state)) return undefined;

  const { cause } = routines.configured;
  let year = routines.configured.year + 1;
  while (!lacks(config.calendar, year) || routines.warnedYears.has(keyOf({ year }))) year += 1;
  return { year, cause, at: Date.parse(`${year - 1}-12-01T09:00:00+08:00`) };
}
