import { z } from 'zod';
import { MessageKind } from '../employee-config.js';
import { Address, freeText, id, instant, Recipient } from '../fields.js';
import { writtenBy } from './writers.js';

/** `now` goes at once, `awaited` waits only for the night to end, `initiative` is rationed. */
export const Pace = z.enum(['now', 'awaited', 'initiative']);
export type Pace = z.infer<typeof Pace>;

const attempt = { messageId: id, attempt: z.int().positive() };

export const MESSAGE_EVENTS = {
  /** The event's id is the message's id. */
  'message.queued': writtenBy('coordinator', {
    address: Address,
    recipient: Recipient,
    kind: MessageKind,
    pace: Pace,
    text: freeText,
    commitmentId: id.optional(),
    /** The commitments that its receipt fulfils. */
    fulfils: z.array(id).optional(),
    approvalId: id.optional(),
    /** When it was promised for, so that a late one can say so. */
    dueAt: instant.optional(),
  }),
  'message.withdrawn': writtenBy('coordinator', { messageId: id }),
  'message.held': writtenBy('outbox', {
    messageId: id,
    until: instant,
    /** The last event that the outbox had seen which may end a hold. A later one voids this. */
    asOf: id.optional(),
    reason: z.enum(['quiet_hours', 'min_gap', 'daily_limit', 'paused']),
  }),
  /**
   * Fixes the body. `merged` names the held messages that go out inside this one. A message that
   * goes at once, and as it was queued, needs none: its first attempt releases it.
   */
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
