import type { Spending } from '../../api/routes.js';
import { locale } from '../../language.js';

export type Day = Spending['days'][number];
export type Cause = keyof Day['byCause'];
export type Measure = keyof Day['spent'];

export const CAUSES: Cause[] = ['conversations', 'tasks', 'routines', 'unattended'];

/** Money has no currency: it is in whichever the model's price was given in. */
export function amountOf(amount: number, measure: Measure): string {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: amount < 1 ? 4 : 2 };
  return amount.toLocaleString(locale(), measure === 'money' ? digits : {});
}

/** It is a date of the employee's, and stays the same in the browser's time zone. */
export function dateLabel(date: string): string {
  return new Date(date).toLocaleDateString(locale(), {
    month: 'short',
    day: 'numeric',
    timeZone: 'UTC',
  });
}

export function totalOf(days: Day[], measure: Measure, cause?: Cause): number {
  return days.reduce((sum, day) => sum + (cause ? day.byCause[cause] : day.spent)[measure], 0);
}
