import { isOutsideMessage, Pace } from '@onduty/conversations';
import { ChannelName, instant, MessageKind, type EventOf, type LogEvent } from '@onduty/kernel';
import { z } from 'zod';
import type { Find, LogPosition, Projection } from '../projection.js';
import { listingOf, type Listing } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { personId, tableOf, type RowOf } from '../table.js';

export const OUTGOING_STATUSES = [
  'queued',
  'held',
  'sending',
  'retrying',
  'unknown',
  'sent',
  'dead',
  'in_doubt',
  'withdrawn',
  'resent',
  'dismissed',
] as const;
export type OutgoingStatus = (typeof OUTGOING_STATUSES)[number];

/** What callers are shown of a row. */
export const OutgoingFields = z.object({
  id: z.string().describe('Also the id of its `message.queued` event'),
  status: z.enum(OUTGOING_STATUSES),
  until: instant.nullable().describe('When a hold ends, or the next attempt is due'),
  reason: z.string().nullable().describe('Why it is held, or why it did not arrive'),
  attempts: z.int(),
  receiptId: z.string().nullable().describe('The id that the channel gave it'),
  carrierId: z.string().nullable().describe('The message that it was merged into'),
  channel: ChannelName,
  conversation: z.string(),
  thread: z.string().nullable(),
  recipientId: personId,
  kind: MessageKind,
  pace: Pace,
  text: z.string(),
  commitmentId: z.string().nullable(),
  traceId: z.string(),
  queuedAt: instant,
  updatedAt: instant,
});

export const OutgoingRow = OutgoingFields.extend({
  /** Present while `text` is the body that it was released with. */
  queuedText: z.string().nullable(),
  /** Its body is fixed, and it may be attempted. */
  released: z.boolean(),
  /** It is no longer wanted, though an attempt in flight or a carrier may still deliver it. */
  withdrawn: z.boolean(),
  mergedIds: z.array(z.string()),
  isGroup: z.boolean(),
  /** Its words came from outside, as those of a brief do. */
  isRelayed: z.boolean(),
  /** Where it was attempted before it was rerouted, oldest first. */
  tried: z.array(
    OutgoingFields.pick({ channel: true, conversation: true, thread: true }).extend({
      isGroup: z.boolean(),
      lastAttempt: z.int(),
    }),
  ),
});
export type OutgoingRow = RowOf<typeof OutgoingRow>;

/** What a merged message shares with its carrier. */
type Progress = Pick<OutgoingRow, 'status' | 'attempts' | 'until' | 'reason' | 'receiptId'>;

const table = tableOf('outgoing', OutgoingRow);

type SendFact = Extract<LogEvent, { data: { messageId: string } }>;

function isSendFact(event: LogEvent): event is SendFact {
  return 'messageId' in event.data;
}

/** The coordinator and the outbox race, and each race ends here as it does in the fold. */
export const outgoing: Projection<OutgoingRow> = {
  table,

  reads(event) {
    if (event.type === 'message.queued') return [keyOf(event.id)];
    if (!isSendFact(event)) return [];
    const merged = event.type === 'message.released' ? event.data.merged : [];
    return [event.data.messageId, ...merged].map(keyOf);
  },

  linked: ({ carrierId, mergedIds }) =>
    carrierId === null ? mergedIds : [carrierId, ...mergedIds],

  apply(event, place, find) {
    if (event.type === 'message.queued') return find(keyOf(event.id)) ? [] : [queued(event, place)];
    if (!isSendFact(event)) return [];
    const message = find(keyOf(event.data.messageId));
    if (!message) return [];
    const updatedAt = storableInstant(event.at);
    return advance(message, event, find).map((row) => ({ ...row, updatedAt }));
  },
};

function queued(event: EventOf<'message.queued'>, place: LogPosition): OutgoingRow {
  const { address, recipient, kind, pace, text, commitmentId } = event.data;
  return {
    employee: event.employee,
    id: keyOf(event.id),
    ...place,
    channel: address.channel,
    conversation: address.conversation,
    thread: address.thread ?? null,
    isGroup: address.group,
    isRelayed: isOutsideMessage(event.data, event.origin),
    recipientId: recipient.person,
    kind,
    pace,
    text,
    queuedText: null,
    commitmentId: commitmentId === undefined ? null : keyOf(commitmentId),
    traceId: event.traceId,
    status: 'queued',
    attempts: 0,
    until: null,
    reason: null,
    receiptId: null,
    released: false,
    withdrawn: false,
    carrierId: null,
    mergedIds: [],
    tried: [],
    queuedAt: storableInstant(event.at),
    updatedAt: storableInstant(event.at),
  };
}

function advance(message: OutgoingRow, fact: SendFact, find: Find<OutgoingRow>): OutgoingRow[] {
  // The fold has forgotten a message that was given up, but a late receipt shows that it arrived.
  const lateReceipt = fact.type === 'send.confirmed' && message.status !== 'sent';
  if (fact.type === 'message.settled') return settle(message, fact);
  if (fact.type === 'message.withdrawn' && ['dead', 'in_doubt'].includes(message.status)) {
    return [{ ...message, status: 'withdrawn', withdrawn: true }];
  }
  if (hasEnded(message) && !(lateReceipt && message.attempts > 0)) return [];
  if (message.carrierId !== null && fact.type !== 'message.withdrawn') return [];

  const parts = partsOf(message, find);
  switch (fact.type) {
    case 'message.withdrawn':
      return withdraw(message, find);
    case 'message.held': {
      if (message.status === 'sending') return [];
      const { until, reason } = fact.data;
      return move(parts, { status: 'held', until: storableInstant(until), reason });
    }
    case 'message.released':
      return release(message, fact, find);
    case 'message.rerouted':
      return reroute(parts, fact);
    case 'message.reported':
      return [];
    case 'send.attempted':
      if (!(message.released || message.pace === 'now') || message.status === 'sending') return [];
      return move(parts, { status: 'sending', attempts: fact.data.attempt }).map((part) =>
        part.id === message.id ? { ...part, released: true } : part,
      );
    case 'send.failed':
    case 'send.unknown': {
      const { attempt, retryAt, reason } = fact.data;
      if (attempt !== message.attempts) return [];
      if (!isWanted(parts)) return move(parts, { status: 'withdrawn', reason });
      const status = fact.type === 'send.failed' ? 'retrying' : 'unknown';
      return move(parts, { status, until: storableInstant(retryAt), reason });
    }
    case 'send.piece_confirmed':
    case 'send.absent':
    case 'send.rejected':
      if (fact.data.attempt !== message.attempts) return [];
      if (!isWanted(parts)) return move(parts, { status: 'withdrawn' });
      return move(parts, { status: fact.type === 'send.absent' ? 'unknown' : 'queued' });
    case 'send.confirmed':
      return confirm(message, parts, fact);
    case 'send.abandoned': {
      const { inDoubt, reason } = fact.data;
      const status = inDoubt ? 'in_doubt' : 'dead';
      return parts.flatMap((part) =>
        move([part], part.withdrawn ? { status: 'withdrawn' } : { status, reason }),
      );
    }
  }
}

/** One that was withdrawn for it may have been sent after all, which then stands. */
function settle(message: OutgoingRow, { data }: EventOf<'message.settled'>): OutgoingRow[] {
  const isOver = hasEnded(message) && message.status !== 'sent';
  return isOver ? [{ ...message, status: data.answer }] : [];
}

/** A late receipt may come from a place that the message has since left. */
function confirm(
  message: OutgoingRow,
  parts: OutgoingRow[],
  { data }: EventOf<'send.confirmed'>,
): OutgoingRow[] {
  const sent = move(parts, { status: 'sent', receiptId: data.receiptId ?? null });
  const before = message.tried.find(({ lastAttempt }) => data.attempt <= lastAttempt);
  if (!before) return sent;
  const { channel, conversation, thread, isGroup } = before;
  return sent.map((part) => ({ ...part, channel, conversation, thread, isGroup }));
}

function placesTried(message: OutgoingRow) {
  const { tried, released, channel, conversation, thread, isGroup, attempts } = message;
  const place = { channel, conversation, thread, isGroup, lastAttempt: attempts };
  return released ? [...tried, place] : tried;
}

function reroute(parts: OutgoingRow[], { data }: EventOf<'message.rerouted'>): OutgoingRow[] {
  const { channel, conversation, thread = null, group: isGroup } = data.address;
  return parts.flatMap((part) => {
    const afresh = {
      ...part,
      text: part.queuedText ?? part.text,
      queuedText: null,
      released: false,
      carrierId: null,
      mergedIds: [],
      tried: placesTried(part),
    };
    return part.withdrawn
      ? move([afresh], { status: 'withdrawn' })
      : move([{ ...afresh, channel, conversation, thread, isGroup }], { status: 'queued' });
  });
}

/** An attempt in flight is left to reach its outcome, and a carrier goes while any part is wanted. */
function withdraw(message: OutgoingRow, find: Find<OutgoingRow>): OutgoingRow[] {
  const carrier = (message.carrierId === null ? undefined : find(message.carrierId)) ?? message;
  const withdrawn = { ...message, withdrawn: true };
  const parts = partsOf(carrier, find).map((part) => (part.id === message.id ? withdrawn : part));
  if (carrier.status === 'sending' || isWanted(parts)) return [withdrawn];
  return move(parts, { status: 'withdrawn', reason: carrier.attempts > 0 ? carrier.reason : null });
}

/** One that was overtaken by a withdrawal has no effect. A second may leave passengers behind. */
function release(
  message: OutgoingRow,
  { data }: EventOf<'message.released'>,
  find: Find<OutgoingRow>,
): OutgoingRow[] {
  const mergedIds = data.merged.map(keyOf);
  const passengers = mergedIds.flatMap((id) => find(id) ?? []).filter((part) => !hasEnded(part));
  if (passengers.length < mergedIds.length) return [];
  const queuedText = message.queuedText ?? message.text;
  const left = partsOf(message, find)
    .filter(({ id }) => id !== message.id && !mergedIds.includes(id))
    .map((passenger) => ({ ...passenger, carrierId: null }));
  const parts = [
    {
      ...message,
      released: true,
      text: data.text ?? queuedText,
      queuedText: data.text === undefined ? null : queuedText,
      mergedIds,
    },
    ...passengers.map((passenger) => ({ ...passenger, carrierId: message.id })),
  ];
  return [...move(parts, { status: 'queued' }), ...move(left, { status: 'withdrawn' })];
}

function move(parts: OutgoingRow[], progress: Partial<Progress>): OutgoingRow[] {
  return parts.map((part) => ({ ...part, until: null, reason: null, ...progress }));
}

function partsOf(message: OutgoingRow, find: Find<OutgoingRow>): OutgoingRow[] {
  return [message, ...message.mergedIds.flatMap((id) => find(id) ?? [])];
}

function isWanted(parts: OutgoingRow[]): boolean {
  return parts.some((part) => !part.withdrawn);
}

function hasEnded({ status }: OutgoingRow): boolean {
  return ['sent', 'dead', 'in_doubt', 'withdrawn', 'resent', 'dismissed'].includes(status);
}

export function listOutgoing(status?: OutgoingStatus): Listing<OutgoingRow> {
  return listingOf(table, (rows) => status && rows.andWhere({ status }));
}
