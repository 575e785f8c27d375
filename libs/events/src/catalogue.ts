import { Recurrence } from '@onduty/time';
import { z } from 'zod';
import { Action, Chase, DecisionKind } from './actions.js';
import { Dialogue } from './dialogue.js';
import { EmployeeConfig, MessageKind } from './employee-config.js';
import { Address, freeText, id, instant, Recipient } from './fields.js';

export const WRITERS = ['ingress', 'api', 'loop', 'coordinator', 'scheduler', 'outbox'] as const;
export type Writer = (typeof WRITERS)[number];

export const COMMITMENT_STATUSES = [
  'pending',
  'triggered',
  'acknowledged',
  'fulfilled',
  'overdue',
  'cancelled',
] as const;
export type CommitmentStatus = (typeof COMMITMENT_STATUSES)[number];

/** A commitment has at most one timer for each purpose. */
export const TimerPurpose = z.enum(['due', 'snooze', 'chase', 'lapse']);
export type TimerPurpose = z.infer<typeof TimerPurpose>;

/** `now` goes at once, `awaited` waits only for the night to end, `initiative` is rationed. */
export const Pace = z.enum(['now', 'awaited', 'initiative']);
export type Pace = z.infer<typeof Pace>;

const attempt = { messageId: id, attempt: z.int().positive() };

function writtenBy<Shape extends z.ZodRawShape>(writer: Writer, shape: Shape) {
  return { writer, data: z.object(shape) };
}

/** Every type of event, with the one service that may write it. */
export const CATALOGUE = {
  'config.submitted': writtenBy('api', { config: EmployeeConfig, digest: z.string() }),
  'config.adopted': writtenBy('coordinator', { submissionId: id, version: z.int().positive() }),

  'message.received': writtenBy('ingress', {
    address: Address,
    /** The id that the channel gave the message. */
    externalId: id,
    sender: z.object({ id, name: freeText.optional(), timezone: z.string().optional() }),
    text: freeText,
    mentioned: z.boolean(),
    replyTo: id.optional(),
    sentAt: instant,
  }),
  /** Somebody is there to read again, so what could not be delivered is tried at once. */
  'conversation.opened': writtenBy('ingress', { address: Address }),

  'timer.set': writtenBy('coordinator', {
    commitmentId: id,
    purpose: TimerPurpose,
    dueAt: instant,
  }),
  'timer.fired': writtenBy('scheduler', { timerId: id, dueAt: instant }),

  'decision.made': writtenBy('loop', {
    /** The `message.received` or `timer.fired` events that this settles. */
    inputs: z.array(id).min(1),
    intent: z.string(),
    decision: DecisionKind,
    reason: z.string(),
    actions: z.array(Action),
    /** Present when a person is being answered. */
    turn: z
      .object({ address: Address, speaker: Recipient, dialogue: Dialogue.optional() })
      .optional(),
  }),
  'input.set_aside': writtenBy('loop', { inputs: z.array(id).min(1), reason: freeText }),
  'verdict.reached': writtenBy('coordinator', {
    decisionId: id,
    outcome: z.enum(['allowed', 'refused']),
    rule: z.string(),
  }),

  'commitment.made': writtenBy('coordinator', {
    commitmentId: id,
    description: freeText,
    owner: Recipient,
    address: Address,
    dueAt: instant,
    recurrence: Recurrence.optional(),
    chase: Chase.optional(),
    sourceEventId: id,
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
  'commitment.cancelled': writtenBy('coordinator', { commitmentId: id }),
  'commitment.lapsed': writtenBy('coordinator', {
    commitmentId: id,
    reason: z.enum(['unanswered', 'undelivered']),
  }),

  /** The event's id is the message's id. */
  'message.queued': writtenBy('coordinator', {
    address: Address,
    recipient: Recipient,
    kind: MessageKind,
    pace: Pace,
    text: freeText,
    commitmentId: id.optional(),
    /** When it was promised for, so that a late one can say so. */
    dueAt: instant.optional(),
  }),
  'message.withdrawn': writtenBy('coordinator', { messageId: id }),
  'message.held': writtenBy('outbox', {
    messageId: id,
    until: instant,
    reason: z.enum(['quiet_hours', 'min_gap', 'daily_limit']),
  }),
  /** Fixes the body. `merged` names the held messages that go out inside this one. */
  'message.released': writtenBy('outbox', {
    messageId: id,
    merged: z.array(id),
    /** Absent when the text goes out as it was queued. */
    text: freeText.optional(),
    /** The recipient's date whose ration this uses up. */
    rationDay: z.iso.date().optional(),
  }),
  'send.attempted': writtenBy('outbox', { ...attempt, deadline: instant }),
  'send.confirmed': writtenBy('outbox', { ...attempt, receiptId: id.optional() }),
  /** The channel did not take it. `insisted` means that the channel itself named the wait. */
  'send.failed': writtenBy('outbox', {
    ...attempt,
    reason: z.string(),
    retryAt: instant,
    insisted: z.boolean(),
  }),
  /** It may or may not have arrived. */
  'send.unknown': writtenBy('outbox', { ...attempt, reason: z.string(), retryAt: instant }),
  /** A dead letter. */
  'send.abandoned': writtenBy('outbox', { messageId: id, reason: z.string() }),
} as const;

export type EventType = keyof typeof CATALOGUE;
export type EventData<Type extends EventType> = z.infer<(typeof CATALOGUE)[Type]['data']>;
