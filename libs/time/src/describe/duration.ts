import type { Language } from '@onduty/i18n';
import { DAY, HOUR, MINUTE, SECOND } from '../calendar/days.js';
import { messages } from '../messages/index.js';
import { listOf } from './list.js';

const UNITS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
  ['second', SECOND],
] as const;

/** "1 hour 30 minutes", 「1小时30分钟」: exact to the second. */
export function describeDuration(ms: number, language: Language): string {
  const { units } = messages[language];
  let rest = toWholeSeconds(ms);
  if (rest === 0) return units.second({ count: 0 });

  const parts: string[] = [];
  for (const [unit, length] of UNITS) {
    const count = Math.floor(rest / length);
    rest -= count * length;
    if (count !== 0) parts.push(units[unit]({ count }));
  }
  return listOf(parts, language, 'duration');
}

/** "every hour", "every 2 hours", 「每隔1小时」. */
export function describeInterval(ms: number, language: Language): string {
  const [unit = 'other'] = UNITS.find(([, length]) => length === toWholeSeconds(ms)) ?? [];
  return messages[language].interval({ unit, duration: describeDuration(ms, language) });
}

function toWholeSeconds(ms: number): number {
  return Math.round(Math.abs(ms) / SECOND) * SECOND;
}
