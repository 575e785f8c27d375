import { locale, t } from './language.js';
import { createStore, useStore } from './store.js';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

type Instant = string | number;

const clock = createStore(Date.now());
setInterval(() => clock.set(Date.now()), 5000);

export function useNow(): number {
  return useStore(clock);
}

export function startOfDay(at: Instant, daysLater = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

function formatted(at: Instant, options: Intl.DateTimeFormatOptions): string {
  return new Date(at).toLocaleString(locale(), options);
}

export const timeOf = (at: Instant) => formatted(at, { timeStyle: 'short' });
export const secondOf = (at: Instant) => formatted(at, { timeStyle: 'medium' });
export const inFull = (at: Instant) => formatted(at, { dateStyle: 'full', timeStyle: 'long' });
export const dateOf = (at: Instant) =>
  formatted(at, { weekday: 'long', month: 'long', day: 'numeric' });

export function dayOf(at: Instant): string {
  const now = Date.now();
  const days = Math.round((startOfDay(at) - startOfDay(now)) / DAY_MS);
  if (Math.abs(days) <= 1) return relative(days, 'day');
  const isThisYear = new Date(at).getFullYear() === new Date(now).getFullYear();
  return formatted(at, {
    month: 'short',
    day: 'numeric',
    year: isThisYear ? undefined : 'numeric',
  });
}

/** What a `datetime-local` field holds. */
export function fieldValueOf(at: Instant): string {
  const date = new Date(at);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

export function momentOf(at: Instant): string {
  return `${dayOf(at)} ${timeOf(at)}`;
}

export function distanceTo(at: Instant, now: number): string {
  const ms = new Date(at).getTime() - now;
  if (Math.abs(ms) < MINUTE_MS) return ms > 10_000 ? t.common.inAMoment() : t.common.justNow();
  if (Math.abs(ms) < HOUR_MS) return relative(Math.round(ms / MINUTE_MS), 'minute');
  if (Math.abs(ms) < 2 * DAY_MS) return relative(Math.round(ms / HOUR_MS), 'hour');
  return dayOf(at);
}

function relative(count: number, unit: Intl.RelativeTimeFormatUnit): string {
  return new Intl.RelativeTimeFormat(locale(), { numeric: 'auto' }).format(count, unit);
}
