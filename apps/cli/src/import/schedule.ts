import { MINUTE_MS } from '@onduty/kernel';
import { canonicalZone, localTime, problemWithCron } from '@onduty/time';
import type { Job } from './jobs.js';

const HOUR = 60;
const DAY = 24 * HOUR;
/** A cron expression names no year, so it can stand for a date only within one. */
const YEAR_MS = 364 * DAY * MINUTE_MS;

/** A routine's keys. */
export interface Timing {
  cron: string;
  timezone: string;
  until?: string;
}

/** When the job runs, or else why a routine cannot run then. */
export function timingOf({ schedule, createdAtMs }: Job, now: number): Timing | string {
  switch (schedule.kind) {
    case 'cron': {
      // OpenClaw reads an expression without a zone on its machine's clock.
      const zone = schedule.tz || new Intl.DateTimeFormat().resolvedOptions().timeZone;
      const timezone = canonicalZone(zone);
      if (timezone === undefined) return `${zone} is not a time zone`;
      return problemWithCron(schedule.expr) ?? { cron: schedule.expr, timezone };
    }
    case 'every': {
      const cron = cronEvery(schedule.everyMs / MINUTE_MS, schedule.anchorMs ?? createdAtMs ?? now);
      return cron ? { cron, timezone: 'UTC' } : 'no cron expression repeats at its interval';
    }
    case 'at':
      return once(schedule.atMs ?? instantOf(schedule.at ?? ''), now);
  }
}

/** In UTC, where no change of the clocks stretches an interval. */
function cronEvery(minutes: number, anchor: number): string | undefined {
  const start = new Date(anchor);
  const [minute, hour] = [start.getUTCMinutes(), start.getUTCHours()];
  const hours = minutes / HOUR;
  if (minutes === 7 * DAY) return `${minute} ${hour} * * ${start.getUTCDay()}`;
  if (minutes === DAY) return `${minute} ${hour} * * *`;
  if (Number.isInteger(hours) && 24 % hours === 0)
    return `${minute} ${hour % hours}-23/${hours} * * *`;
  if (Number.isInteger(minutes) && HOUR % minutes === 0)
    return `${minute % minutes}-59/${minutes} * * * *`;
  return undefined;
}

/** OpenClaw takes a time without an offset as UTC. */
function instantOf(text: string): number {
  return Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
}

function once(instant: number, now: number): Timing | string {
  if (Number.isNaN(instant)) return 'its time cannot be read';
  if (instant <= now) return 'its time has passed';
  if (instant > now + YEAR_MS) return 'its time is a year or more away';
  const at = new Date(instant);
  const fields = [
    at.getUTCSeconds(),
    at.getUTCMinutes(),
    at.getUTCHours(),
    at.getUTCDate(),
    at.getUTCMonth() + 1,
  ];
  return { cron: `${fields.join(' ')} *`, timezone: 'UTC', until: localTime(instant, 'UTC').date };
}
