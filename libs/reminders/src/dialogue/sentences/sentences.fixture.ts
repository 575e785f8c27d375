import { timeOfDayOf } from '@onduty/language';
import { localTime, occurrencesFrom } from '@onduty/time';
import { Chat } from '../chat.fixture.js';

const ZONE = 'Asia/Shanghai';
const CHINA = { country: 'CN', off: [], on: [] } as const;

/**
 * Model-labelled rows of `sentence | reminder | reminder…`, said at 10:00 on Tuesday 5 January 2027.
 * A reminder is `its text @ its first times`, and ends in `…` if more follow. A time leaves out the
 * year, and the month, date or hour that it shares with the one before. With no reminder, nothing
 * may be set.
 */
export function rows(table: string): [string, string[]][] {
  return table
    .trim()
    .split(/\n+/)
    .map((line) => line.trim().split(' | '))
    .map(([sentence, ...reminders]) => [sentence, reminders]);
}

/** What the sentence sets, in the same notation, with as many times as `expected` lists. */
export function setBy(sentence: string, expected: string[]): string[] {
  const chat = new Chat();
  if (/\p{Script=Han}/u.test(sentence)) chat.calendar = CHINA;
  chat.say(sentence);
  return chat.reminders.map(({ description, dueAt, recurrence }, index) => {
    const count = expected[index]?.split(' @ ')[1]?.split(', ').length ?? 3;
    const instants = occurrencesFrom(dueAt, recurrence, count + 1, chat.calendar);
    const more = instants.length > count ? ' …' : '';
    return `${description} @ ${shortened(instants.slice(0, count)).join(', ')}${more}`;
  });
}

function shortened(instants: number[]): string[] {
  let previous = { year: '2027', month: '01', day: '', clock: '' };
  return instants.map((instant) => {
    const [year, month, day] = localTime(instant, ZONE).date.split('-');
    const clock = timeOfDayOf(instant, ZONE);
    let date = day === previous.day ? '' : day;
    if (month !== previous.month) date = `${month}-${day}`;
    if (year !== previous.year) date = `${year}-${month}-${day}`;
    const shown = [date, clock === previous.clock ? '' : clock].filter(Boolean).join(' ');
    previous = { year, month, day, clock };
    return shown;
  });
}
