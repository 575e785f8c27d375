import {
  Address,
  ChannelName,
  freeText,
  id,
  instant,
  MessageKind,
  Party,
  Recipient,
  writtenBy,
} from '@onduty/kernel';
import { z } from 'zod';

export const NewsItem = z.object({
  title: freeText,
  url: freeText.optional(),
  detail: freeText.optional(),
});
export type NewsItem = z.infer<typeof NewsItem>;

/** Something that happened elsewhere. It is data, and never a person speaking. */
export const News = z.object({
  /** What to call its source. */
  from: freeText,
  to: Party,
  items: z.array(NewsItem).min(1),
  /** What whoever set it up wants made of it. */
  instruction: freeText.optional(),
});
export type News = z.infer<typeof News>;

/** `now` goes at once, `awaited` waits only for the night to end, `initiative` is rationed. */
export const Pace = z.enum(['now', 'awaited', 'initiative']);
export type Pace = z.infer<typeof Pace>;

export const CONVERSATION_EVENTS = {
  'message.recalled': writtenBy('ingress', { channel: ChannelName, externalId: id }),
  /** It counts only if its origin is the person who wrote the message. */
  'message.edited': writtenBy('ingress', {
    channel: ChannelName,
    conversation: id,
    externalId: id,
    text: freeText,
  }),
  /** Somebody is there to read again, so what could not be delivered is tried at once. */
  'conversation.opened': writtenBy('ingress', {
    address: Address,
    /** It is a group that had this id until now. */
    movedFrom: id.optional(),
  }),

  /** `externalId` is its key against redelivery. */
  'event.received': writtenBy('ingress', { ...News.shape, externalId: id }),

  /** The event's id is the message's id. */
  'message.queued': writtenBy('coordinator', {
    address: Address,
    recipient: Recipient,
    kind: MessageKind,
    pace: Pace,
    text: freeText,
    /** The message is this file, and `text` only names it. */
    file: z.object({ name: freeText, mediaType: z.string(), size: z.int(), blob: id }).optional(),
    commitmentId: id.optional(),
    /** Whether it repeats outside text. Absent, that goes by its kind. */
    outsideText: z.boolean().optional(),
    /** The commitments that its receipt fulfils. */
    fulfils: z.array(id).optional(),
    approvalId: id.optional(),
    /** The task whose question it is. */
    taskId: id.optional(),
    /** The question that it puts for a person's own program. */
    questionId: id.optional(),
    /** When it was promised for, so that a late one can say so. */
    dueAt: instant.optional(),
    /** For a notification: the time before which it must not go, and the key that it uses up. */
    sendAt: instant.optional(),
    key: freeText.optional(),
    /** It tells the manager of another message that was given up. */
    isTrouble: z.literal(true).optional(),
    /** That other message. */
    reportsOn: id.optional(),
    /** The message of which a person has asked for this copy. */
    resends: id.optional(),
  }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof CONVERSATION_EVENTS> {}
}
