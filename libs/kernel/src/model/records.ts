import type { Scope } from '../addresses.js';
import type { Locale } from '../locale.js';
import type { Employee } from '../state.js';

/** One of the employee's own things, such as a reminder or a task, as a model can look it up. */
export interface OwnRecord {
  id: string;
  scope: Scope;
  /** Whose words it has. Absent, they are the operator's. */
  author?: string;
  /** The event that it grew from, if `id` does not lead to that in "why". */
  eventId?: string;
  /** Its entry in a list. */
  summary(): object;
  /** Even its summary came from outside. */
  isOutsideText?: boolean;
  /** What an executor or a source has said for it, which is outside text. */
  output?(): object | undefined;
  /** What the manager may know of it without being able to see it. It has nobody's words. */
  outline?(): object;
}

/** All of one kind, whoever may see them, in the order in which a model should read them. */
export type RecordsOf = (state: Employee, locale: Locale) => OwnRecord[];
