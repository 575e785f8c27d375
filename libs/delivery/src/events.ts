import { Address, freeText, id, instant, writtenBy } from '@onduty/kernel';
import { z } from 'zod';

const attempt = { messageId: id, attempt: z.int().positive() };

export const DELIVERY_EVENTS = {
  /** It is no longer wanted. One that was given up can then no longer be resent. */
  'message.withdrawn': writtenBy('coordinator', { messageId: id }),
  /** The manager has been told that it was given up, if there is any way to tell them. */
  'message.reported': writtenBy('coordinator', { messageId: id }),
  /** A person has dealt with one that was given up. What they resend is a new message. */
  'message.settled': writtenBy('coordinator', {
    messageId: id,
    answer: z.enum(['resent', 'dismissed']),
  }),
  /** The key may be used again. */
  'notification.cancelled': writtenBy('coordinator', { key: freeText }),
  'message.held': writtenBy('outbox', {
    messageId: id,
    until: instant,
    /** The last event that the outbox had seen which may end a hold. A later one voids this. */
    asOf: id.optional(),
    reason: z.enum(['quiet_hours', 'min_gap', 'daily_limit', 'paused', 'scheduled']),
  }),
  /**
   * Fixes the body. `merged` names the held messages that go out inside this one. A message that
   * goes at once, and as it was queued, needs none: its first attempt releases it. It may be
   * released again, with other words and fewer passengers, while no try can have arrived.
   */
  'message.released': writtenBy('outbox', {
    messageId: id,
    merged: z.array(id),
    /** Absent when the text goes out as it was queued. */
    text: freeText.optional(),
    /** The text as it is split, when it is too long for the channel. */
    pieces: z.array(freeText).min(1).optional(),
    /** The recipient's date whose ration this uses up. */
    rationDay: z.iso.date().optional(),
  }),
  /** It goes to the same person by another way, and is released again there. */
  'message.rerouted': writtenBy('outbox', {
    messageId: id,
    address: Address,
    reason: z.enum(['present', 'away', 'failing', 'refused', 'moved']),
  }),

  'send.attempted': writtenBy('outbox', {
    ...attempt,
    deadline: instant,
    /** Counted from 0, which is left out. */
    piece: z.int().positive().optional(),
    /** After an unknown: a look for it, which sends nothing, or a copy marked as a possible repeat. */
    as: z.enum(['look_up', 'repeat']).optional(),
    /** How long the conversation then rests, for the channel's rate limit. */
    gapMs: z.int().positive().optional(),
  }),
  /** For each piece but the last. */
  'send.piece_confirmed': writtenBy('outbox', { ...attempt, receiptId: id.optional() }),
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
  /** A look did not find it. */
  'send.absent': writtenBy('outbox', { ...attempt, retryAt: instant }),
  /** This channel will never take it. */
  'send.rejected': writtenBy('outbox', {
    ...attempt,
    reason: z.string(),
    /** Its group has a new id. */
    moved: z.object({ from: id, to: Address }).optional(),
  }),
  /** A dead letter, or with `inDoubt`, a message that may or may not have arrived. */
  'send.abandoned': writtenBy('outbox', {
    messageId: id,
    reason: z.string(),
    inDoubt: z.literal(true).optional(),
  }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof DELIVERY_EVENTS> {}
}
