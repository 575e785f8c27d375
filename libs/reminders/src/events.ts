import { Address, freeText, id, instant, Party, Recipient, writtenBy } from '@onduty/kernel';
import { Chase } from '@onduty/language';
import { Recurrence } from '@onduty/time';
import { z } from 'zod';

/**
 * A `reminder` is for the person who asked, and a `relay` for a colleague of theirs. A `promise` is
 * the employee's own, to come back to something, and a `report` is owed for a task. A `look`
 * is at the result of a quiet task, and is owed to nobody. A `digest` is of the answers to some relays.
 */
export const CommitmentKind = z.enum(['reminder', 'relay', 'promise', 'report', 'look', 'digest']);
export type CommitmentKind = z.infer<typeof CommitmentKind>;

/** What must hold when it falls due: that the colleague has not answered, or what the words say. */
export const Condition = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('unanswered') }),
  z.object({ kind: z.literal('stated'), words: freeText }),
]);
export type Condition = z.infer<typeof Condition>;

export const COMMITMENT_STATUSES = [
  'pending',
  'triggered',
  'acknowledged',
  'fulfilled',
  'overdue',
  'cancelled',
] as const;
export type CommitmentStatus = (typeof COMMITMENT_STATUSES)[number];

const terms = {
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
  condition: Condition.optional(),
  /** For a digest, whom it asks. Somebody who cannot be written to has no relay. */
  asked: z.array(z.object({ person: id, relayId: id.optional() })).optional(),
  /** For a relay, the digest that its answer goes into. */
  digestId: id.optional(),
  /** For a promise, how many of the employee's own follow-ups led up to it. */
  depth: z.int().nonnegative().optional(),
  /** Its words may have come from outside text. */
  outsideText: z.literal(true).optional(),
  /** A reminder for the whole group at `address`. Its owner is whoever asked for it. */
  everyone: z.literal(true).optional(),
  /** That group's key in `destinations`, if it was asked for elsewhere. */
  destination: z.string().optional(),
};

/** The occurrence that awaits an answer stays as it is. */
const aheadOnly = z.literal(true).optional();

export const COMMITMENT_EVENTS = {
  'commitment.made': writtenBy('coordinator', terms),
  /** As it was before a change that is undone, even if that had ended it. */
  'commitment.restored': writtenBy('coordinator', {
    ...terms,
    status: z.enum(['pending', 'triggered', 'overdue']),
    lastDueAt: instant.optional(),
    /** Of an occurrence that awaits an answer again. */
    unconfirmed: z
      .object({
        told: z.object({ firstAt: instant, lastAt: instant, where: Address }).optional(),
        answered: z.boolean(),
        inherited: z.boolean().optional(),
      })
      .optional(),
    aheadOnly,
  }),
  'commitment.reworded': writtenBy('coordinator', {
    commitmentId: id,
    description: freeText,
    outsideText: z.literal(true).optional(),
  }),
  /** Pending again, on a new schedule. */
  'commitment.moved': writtenBy('coordinator', {
    commitmentId: id,
    dueAt: instant,
    recurrence: Recurrence.optional(),
    aheadOnly,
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
  'commitment.acknowledged': writtenBy('coordinator', {
    commitmentId: id,
    /** The occurrence of a repeat that was done before it fell due. */
    early: instant.optional(),
  }),
  'commitment.cancelled': writtenBy('coordinator', {
    commitmentId: id,
    reason: freeText.optional(),
  }),
  /** The message that the employee had promised has its receipt. */
  'commitment.fulfilled': writtenBy('coordinator', { commitmentId: id }),
  /** The colleague's answer was passed on. With `words`, it is kept for a digest. */
  'commitment.answered': writtenBy('coordinator', { commitmentId: id, words: freeText.optional() }),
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

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof COMMITMENT_EVENTS> {}
}
