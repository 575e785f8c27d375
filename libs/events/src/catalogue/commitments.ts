import { Recurrence } from '@onduty/time';
import { z } from 'zod';
import { Chase, CommitmentKind } from '../actions.js';
import { Address, freeText, id, instant, Party, Recipient } from '../fields.js';
import { writtenBy } from './writers.js';

export const COMMITMENT_STATUSES = [
  'pending',
  'triggered',
  'acknowledged',
  'fulfilled',
  'overdue',
  'cancelled',
] as const;
export type CommitmentStatus = (typeof COMMITMENT_STATUSES)[number];

/** A commitment or an approval has at most one timer for each purpose. */
export const TimerPurpose = z.enum([
  'due',
  'snooze',
  'chase',
  'lapse',
  'approval_nudge',
  'approval_expiry',
]);
export type TimerPurpose = z.infer<typeof TimerPurpose>;

export const COMMITMENT_EVENTS = {
  'timer.set': writtenBy('coordinator', { subjectId: id, purpose: TimerPurpose, dueAt: instant }),
  'timer.fired': writtenBy('scheduler', { timerId: id, dueAt: instant }),

  'commitment.made': writtenBy('coordinator', {
    commitmentId: id,
    kind: CommitmentKind.default('reminder'),
    description: freeText,
    /** Whom it is owed to, and where. */
    owner: Recipient,
    address: Address,
    dueAt: instant,
    recurrence: Recurrence.optional(),
    chase: Chase.optional(),
    sourceEventId: id,
    /** Who asked for a relay, and hears the answer. */
    requester: Party.optional(),
    /** The task that it reports on, looks at, or asks a colleague to do. */
    taskId: id.optional(),
    /** For a promise, how many of the employee's own follow-ups led up to it. */
    depth: z.int().nonnegative().optional(),
  }),
  /** Pending again, on a new schedule. */
  'commitment.moved': writtenBy('coordinator', {
    commitmentId: id,
    dueAt: instant,
    recurrence: Recurrence.optional(),
  }),
  /** A single reminder is pending again, due at `until`. A repeating one is said once more then. */
  'commitment.snoozed': writtenBy('coordinator', { commitmentId: id, until: instant }),
  'commitment.chase_set': writtenBy('coordinator', { commitmentId: id, chase: Chase }),
  /** With `nextDueAt` it stays pending. Without, it is triggered and repeats no more. */
  'commitment.triggered': writtenBy('coordinator', {
    commitmentId: id,
    nextDueAt: instant.optional(),
    /** The first of the occurrences that an outage swallowed, which this one stands for. */
    skippedFrom: instant.optional(),
  }),
  /** Ends a single reminder. A repeating one stays pending. */
  'commitment.acknowledged': writtenBy('coordinator', { commitmentId: id }),
  'commitment.cancelled': writtenBy('coordinator', {
    commitmentId: id,
    reason: freeText.optional(),
  }),
  /** The message that the employee had promised has its receipt. */
  'commitment.fulfilled': writtenBy('coordinator', { commitmentId: id }),
  /** The colleague's answer was passed on. */
  'commitment.answered': writtenBy('coordinator', { commitmentId: id }),
  /** The new parties, after one of the old has left. */
  'commitment.reassigned': writtenBy('coordinator', {
    commitmentId: id,
    owner: Recipient,
    address: Address,
    requester: Party.optional(),
  }),
  'commitment.lapsed': writtenBy('coordinator', {
    commitmentId: id,
    reason: z.enum(['unanswered', 'undelivered', 'unkept']),
  }),
} as const;
