import type { Language } from '@onduty/i18n';
import { MONDAY_TO_FRIDAY, WEEKEND } from '../calendar/days.js';
import { SOLAR_TERMS } from '../calendar/lunar.js';
import { patternOf } from '../calendar/periods.js';
import { messages } from '../messages/index.js';
import type { CalendarRecurrence } from '../recurrence.js';
import { isListOfDates } from '../resolve/several-dates.js';
import { listOf } from './list.js';

/** The days on which a repeat falls: "every other Monday", 「每月最后一个工作日」. */
export function describeDays(recurrence: CalendarRecurrence, language: Language): string {
  const say = messages[language];
  const leftOut = workdaysLeftOut(recurrence);
  if (leftOut?.length === 0) return say.days.everyWorkday();
  if (leftOut) return say.days.everyWorkdayBut({ weekdays: listWeekdays(leftOut, language) });

  const { months: month = 0, days: day = 0, workdays: workday = 0 } = recurrence.offset ?? {};
  const amounts = { month, day, workday };
  const lengths = (['month', 'day', 'workday'] as const)
    .filter((unit) => amounts[unit] !== 0)
    .map((unit) => say.units[unit]({ count: Math.abs(amounts[unit]) }));
  const days = describePattern(recurrence, language, lengths.length > 0);
  if (lengths.length === 0) return days;
  const shifted = (month || workday || day) < 0 ? say.days.before : say.days.after;
  return shifted({ days, offset: listOf(lengths, language, 'offset') });
}

function describePattern(recurrence: CalendarRecurrence, language: Language, hasOffset: boolean) {
  const say = messages[language];
  const { unit, every, nthWorkday, lunar, solarTerm } = recurrence;
  const period = say.periods[unit]({ every });

  if (solarTerm !== undefined) {
    return say.days.onSolarTerm({ period, term: SOLAR_TERMS[solarTerm - 1] ?? '' });
  }
  if (recurrence.dates) {
    const each = recurrence.dates.map(({ month, day }) =>
      say.days.date({ month: say.month({ month }), day: say.dayOfMonth({ day }) }),
    );
    const dates = listOf(each, language);
    return isListOfDates(recurrence)
      ? say.days.onceOnDates({ dates, hasOffset })
      : say.days.onDates({ period, dates });
  }

  const days = describeDaysInPeriod(recurrence, language);
  if (unit === 'year') {
    const name = lunar ? say.lunarMonth : say.month;
    const months = listOf(
      patternOf(recurrence).months.map((month) => name({ month })),
      language,
    );
    return (lunar ? say.days.ofLunarMonths : say.days.ofMonths)({ period, months, days });
  }
  if (lunar) return say.days.ofEveryLunarMonth({ days, hasOffset });
  if (unit === 'month' || nthWorkday !== undefined)
    return say.days.ofPeriod({ period, days, hasOffset });
  if (unit === 'day' && !recurrence.weekdays) return say.days.daily({ every });

  const { weekdays } = patternOf(recurrence);
  if (every === 1) return say.days.weekly({ weekdays: nameWeekdays(weekdays, language) });
  const listed = isMondayToFriday(weekdays)
    ? say.days.mondayToFridayInFull()
    : listWeekdays(weekdays, language);
  return every === 2 && unit === 'week' && weekdays.length === 1
    ? say.days.fortnightly({ weekdays: listed })
    : say.days.onWeekdays({ period, weekdays: listed });
}

/** "1st and 15th", "2nd Friday", "last workday". */
function describeDaysInPeriod(recurrence: CalendarRecurrence, language: Language): string {
  const say = messages[language];
  const { weekOfMonth, nthWorkday, lunar } = recurrence;
  const { weekdays, monthDays } = patternOf(recurrence);
  const nth = (n: number) => (n > 0 ? say.nth({ n }) : say.nthLast({ n: Math.abs(n) }));

  if (nthWorkday !== undefined) return say.days.nthWorkday({ nth: nth(nthWorkday) });
  if (weekOfMonth !== undefined) {
    return say.days.nthWeekday({
      nth: nth(weekOfMonth),
      weekdays: nameWeekdays(weekdays, language),
    });
  }
  const name = lunar ? say.lunarDay : say.dayOfMonth;
  return listOf(
    monthDays.map((day) => name({ day })),
    language,
  );
}

function nameWeekdays(weekdays: number[], language: Language): string {
  return isMondayToFriday(weekdays)
    ? messages[language].days.mondayToFriday()
    : listWeekdays(weekdays, language);
}

function listWeekdays(weekdays: number[], language: Language): string {
  const say = messages[language];
  const names = weekdays.map((weekday) => say.weekday({ weekday }));
  return say.days.weekdays({ weekdays: listOf(names, language) });
}

function isMondayToFriday(weekdays: number[]): boolean {
  return weekdays.join() === MONDAY_TO_FRIDAY.join();
}

/** For a repeat on every workday, the weekdays that it leaves out. Undefined for any other. */
function workdaysLeftOut(recurrence: CalendarRecurrence): number[] | undefined {
  const { workdays, unit, every, weekdays } = recurrence;
  if (!workdays || every !== 1) return undefined;
  if (!weekdays) return unit === 'day' ? [] : undefined;
  if (isMondayToFriday(weekdays)) return [];
  const keepsMakeUpDays = WEEKEND.every((day) => weekdays.includes(day));
  return keepsMakeUpDays ? MONDAY_TO_FRIDAY.filter((day) => !weekdays.includes(day)) : undefined;
}

export function skipsDaysOff(recurrence: CalendarRecurrence): boolean {
  return recurrence.workdays === true && !workdaysLeftOut(recurrence);
}
