import { DAY_MS, type Hours, type QuietHours } from '@onduty/kernel';
import { HINTS } from './hints.js';
import { scalar } from './values.js';

const MINUTES_PER_DAY = 1440;

const UNITS = [
  { ms: 1, names: ['ms', 'msec', 'millisecond', 'milliseconds', '毫秒'] },
  { ms: 1000, names: ['s', 'sec', 'secs', 'second', 'seconds', '秒', '秒钟'] },
  { ms: 60_000, names: ['m', 'min', 'mins', 'minute', 'minutes', '分', '分钟'] },
  { ms: 3_600_000, names: ['h', 'hr', 'hrs', 'hour', 'hours', '小时', '个小时'] },
  { ms: DAY_MS, names: ['d', 'day', 'days', '天'] },
];

/** In milliseconds. */
function durationWithin(leastMs: number, mostMs: number, examples: string) {
  return scalar(`a duration with its unit, such as ${examples}`, (typed) => {
    const ms = readDuration(typed.toLowerCase());
    return ms !== undefined && ms >= leastMs && ms <= mostMs ? ms : undefined;
  }).register(HINTS, { isDuration: true });
}

export const duration = durationWithin(0, DAY_MS, '1500ms, 10m or 1h30m, of a day at most');
export const timeout = durationWithin(1, DAY_MS, '30s or 2m, above 0 and of a day at most');
export const expiry = durationWithin(1, 30 * DAY_MS, '24h or 3d, above 0 and of 30 days at most');
export const retention = durationWithin(DAY_MS, 36_500 * DAY_MS, '90d, of a day at least');

function readDuration(typed: string): number | undefined {
  if (typed === '0') return 0;
  let total = 0;
  let charactersRead = 0;
  for (const [part, amount, name = ''] of typed.matchAll(/(\d+(?:\.\d+)?)\s*(\p{L}+)\s*/guy)) {
    const unit = UNITS.find(({ names }) => names.includes(name));
    if (unit === undefined) return undefined;
    total += Number(amount) * unit.ms;
    charactersRead += part.length;
  }
  return typed !== '' && charactersRead === typed.length ? Math.round(total) : undefined;
}

export const quietHours = scalar<QuietHours>(
  'two different times of day, such as "23:00-08:00", or false',
  (typed) => (/^(false|off|no|none)$/i.test(typed) ? false : readHours(typed)),
);

export const workingHours = scalar('two different times of day, such as "09:00-18:00"', readHours);

function readHours(typed: string): Hours | undefined {
  const times = typed.split(/[\p{Pd}−~]+|to|到|至/u);
  const [from, to] = times.map((time) => readMinuteOfDay(time.trim()));
  if (times.length !== 2 || from === undefined || to === undefined) return undefined;
  return from === to ? undefined : { from, to };
}

function readMinuteOfDay(typed: string): number | undefined {
  const match = /^(\d{1,2}): ?([0-5]\d)$/.exec(typed);
  if (match === null) return undefined;
  const minutes = Number(match[1]) * 60 + Number(match[2]);
  return minutes <= MINUTES_PER_DAY ? minutes % MINUTES_PER_DAY : undefined;
}
