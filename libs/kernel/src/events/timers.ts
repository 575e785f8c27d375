import { z } from 'zod';
import { id, instant } from '../fields.js';
import { writtenBy } from './writers.js';

/** A commitment, an approval or a question has at most one timer for each purpose. */
export const TimerPurpose = z.enum([
  'due',
  'snooze',
  'chase',
  'lapse',
  'approval_nudge',
  'approval_expiry',
  'question_expiry',
]);
export type TimerPurpose = z.infer<typeof TimerPurpose>;

export const TIMER_EVENTS = {
  'timer.set': writtenBy('coordinator', { subjectId: id, purpose: TimerPurpose, dueAt: instant }),
  'timer.fired': writtenBy('scheduler', { timerId: id, dueAt: instant }),
} as const;
