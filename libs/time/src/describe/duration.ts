import { DAY, HOUR, MINUTE, SECOND } from '../calendar/days.js';
import type { Language } from './names.js';

const UNITS = [
  { ms: DAY, en: 'day', zh: '天' },
  { ms: HOUR, en: 'hour', zh: '小时' },
  { ms: MINUTE, en: 'minute', zh: '分钟' },
  { ms: SECOND, en: 'second', zh: '秒' },
];

/** "1 hour 30 minutes", 「1小时30分钟」: exact to the second. */
export function describeDuration(ms: number, language: Language): string {
  let rest = Math.round(Math.abs(ms) / SECOND) * SECOND;
  if (rest === 0) return language === 'zh' ? '0秒' : '0 seconds';

  const parts: string[] = [];
  for (const unit of UNITS) {
    const count = Math.floor(rest / unit.ms);
    rest -= count * unit.ms;
    if (count === 0) continue;
    const plural = count === 1 ? '' : 's';
    parts.push(language === 'zh' ? `${count}${unit.zh}` : `${count} ${unit.en}${plural}`);
  }
  return parts.join(language === 'zh' ? '' : ' ');
}
