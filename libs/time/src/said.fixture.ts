import { Temporal } from 'temporal-polyfill';
import { findWhen, resolveWhen } from './index.js';

export const SHANGHAI = 'Asia/Shanghai';
export const BERLIN = 'Europe/Berlin';

export function instant(local: string, zone = SHANGHAI) {
  return Temporal.PlainDateTime.from(local).toZonedDateTime(zone).epochMilliseconds;
}

export function local(at: number, zone = SHANGHAI) {
  const time = Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(zone);
  return time.toPlainDateTime().toString().replace('T', ' ').replace(/:00$/, '');
}

/** A Tuesday morning. */
export const context = { now: instant('2027-01-05 10:10'), zone: SHANGHAI };

export function answer(text: string) {
  const found = findWhen(text, { answer: true });
  if (!found) throw new Error(`No time in "${text}"`);
  return found.when;
}

/** The local time, "past", or why it is unclear. */
export function shown(result: ReturnType<typeof resolveWhen>, zone = SHANGHAI) {
  if (result.kind === 'at') return local(result.dueAt, zone);
  return result.kind === 'past' ? 'past' : result.why;
}

export function outcome(text: string, at = context) {
  const found = findWhen(text);
  return found && shown(resolveWhen(found.when, at), at.zone);
}

export function recurrenceOf(text: string, at = context) {
  const result = resolveWhen(answer(text), at);
  if (result.kind !== 'at' || !result.recurrence) throw new Error(`"${text}" is not a repeat`);
  return result.recurrence;
}
