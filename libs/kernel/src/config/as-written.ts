// The console bundles this file by itself, so it imports only types.
import type { PolicyChange } from './policy.js';

/** The log holds a duration in milliseconds, under a key that employee.yaml does not have. */
const DURATIONS = new Map([
  ['expiresMs', 'expiry'],
  ['timeoutMs', 'timeout'],
  ['deadlineMs', 'deadline'],
  ['timeLimitMs', 'timeLimit'],
  ['catchUpMs', 'catchUp'],
  ['everyMs', 'every'],
  ['leadMs', 'before'],
]);

/** What is below these is another program's, and is passed on as it is. */
const FOREIGN = ['arguments', 'extraBody'];

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** As employee.yaml takes it, such as `1h30m`. */
export function durationOf(ms: number): string {
  let rest = ms;
  const parts = Object.entries(UNITS).map(([unit, length]) => {
    const count = Math.floor(rest / length);
    rest -= count * length;
    return count > 0 ? `${count}${unit}` : '';
  });
  return parts.join('') || '0';
}

function pathAsWritten(path: string[]): string[] {
  const key = durationKeyOf(path);
  return key === undefined ? path : [...path.slice(0, -1), key];
}

/** A part of a policy or a routine, with its durations as employee.yaml has them. */
export function asWritten(value: unknown, path: string[] = []): unknown {
  if (typeof value === 'number' && durationKeyOf(path)) return durationOf(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => asWritten(item, path));
  const entries = Object.entries(value).map(([key, item]) => {
    const below = [...path, key];
    return [pathAsWritten(below).at(-1), asWritten(item, below)];
  });
  return Object.fromEntries(entries);
}

/** For a person to read. It no longer names a place in the policy. */
export function changeAsWritten({ path, from, to }: PolicyChange): PolicyChange {
  const keys = path.split('.');
  const side = (json?: string) => json && JSON.stringify(asWritten(JSON.parse(json), keys));
  return { path: pathAsWritten(keys).join('.'), from: side(from), to: side(to) };
}

function durationKeyOf(path: string[]): string | undefined {
  return path.some((key) => FOREIGN.includes(key)) ? undefined : DURATIONS.get(path.at(-1) ?? '');
}
