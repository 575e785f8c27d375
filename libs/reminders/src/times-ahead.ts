import { join } from '@onduty/i18n';
import type { ActionContext, EventData, Locale } from '@onduty/kernel';
import {
  countsWorkdays,
  dayStatus,
  describeInstant,
  describeMissingCalendar,
  localTime,
  occurrencesFrom,
} from '@onduty/time';
import { messages } from './messages/index.js';

const TIMES_SHOWN = 4;

/** The lines that follow a repeat's confirmation. Dates show a misreading that a rule would hide. */
export function timesAhead(
  { state, locale }: ActionContext,
  { dueAt, recurrence }: Pick<EventData<'commitment.made'>, 'dueAt' | 'recurrence'>,
): string[] {
  const { calendar } = state.config;
  const times = occurrencesFrom(Date.parse(dueAt), recurrence, TIMES_SHOWN, calendar);
  const lines = laterTimes(times.slice(1), locale);
  if (!recurrence || !countsWorkdays(recurrence)) return lines;

  const guessed = times
    .map((time) => localTime(time, recurrence.zone).date)
    .find((date) => !dayStatus(calendar, date).known);
  if (guessed === undefined) return lines;
  return [...lines, describeMissingCalendar(Number(guessed.slice(0, 4)), locale.language)];
}

function laterTimes(times: number[], locale: Locale): string[] {
  const { language } = locale;
  const described = times.map((time) => describeInstant(time, locale));
  const last = described.pop();
  if (last === undefined) return [];
  const earlier = join(described, 'comma', language);
  return [messages[language].reminder.following({ count: times.length, earlier, last })];
}
