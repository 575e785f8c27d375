import type { Locale } from '@onduty/kernel';
import { timeOfDayOf } from '@onduty/language';
import { describeDay, type Trip } from '@onduty/time';
import { messages } from '../messages/index.js';

export function describeZone({ language, zone, now }: Locale): string {
  return messages[language].zone.present({ zone, clock: timeOfDayOf(now, zone) });
}

export function describeTrip({ zone, from, to }: Trip, { language, now }: Locale): string {
  const say = messages[language].zone;
  const day = (date: string) => describeDay(date, language);
  if (from !== undefined) {
    return to === undefined
      ? say.from({ zone, from: day(from) })
      : say.between({ zone, from: day(from), to: day(to) });
  }
  const clock = timeOfDayOf(now, zone);
  return to === undefined
    ? say.untilBack({ zone, clock })
    : say.until({ zone, clock, to: day(to) });
}
