import type { ChannelName, EventOf, LogEvent, MessageKind, Pace } from '@onduty/events';
import {
  isoInstant,
  ROW_COLUMNS,
  tableOf,
  wholeNumber,
  type Find,
  type Place,
  type Projection,
  type Row,
} from '../projection.js';
import { pageOf, rowsOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';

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

/** What a merged message shares with its carrier. */
interface Progress {
  status: OutgoingStatus;
  attempts: number;
  /** The end of a hold, or the time of a retry. */
  until: string | null;
  reason: string | null;
  receiptId: string | null;
}

export interface OutgoingRow extends Row, Progress {
  channel: ChannelName;
  conversation: string;
  thread: string | null;
  recipientId: string;
  kind: MessageKind;
  pace: Pace;
  text: string;
  /** Present while `text` is the body that it was released with. */
  queuedText: string | null;
  commitmentId: string | null;
  traceId: string;
  /** Its body is fixed, and it may be attempted. */
  released: boolean;
  /** It is no longer wanted, though an attempt in flight or a carrier may still deliver it. */
  withdrawn: boolean;
  carrierId: string | null;
  mergedIds: string[];
  /** Where it was attempted before it was rerouted, oldest first. */
  tried: (Pick<OutgoingRow, 'channel' | 'conversation' | 'thread'> & { lastAttempt: number })[];
  queuedAt: string;
  updatedAt: string;
}

const table = tableOf<OutgoingRow>('outgoing', {
  ...ROW_COLUMNS,
  channel: { type: 'text' },
  conversation: { type: 'text' },
  thread: { type: 'text' },
  recipientId: { type: 'text' },
  kind: { type: 'text' },
  pace: { type: 'text' },
  text: { type: 'text' },
  queuedText: { type: 'text' },
  commitmentId: { type: 'text' },
  traceId: { type: 'text' },
  status: { type: 'text' },
  attempts: wholeNumber,
  until: isoInstant,
  reason: { type: 'text' },
  receiptId: { type: 'text' },
  released: { type: 'boolean' },
  withdrawn: { type: 'boolean' },
  carrierId: { type: 'text' },
  mergedIds: { type: 'json' },
  tried: { type: 'json' },
  queuedAt: isoInstant,
  updatedAt: isoInstant,
});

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

function queued(event: EventOf<'message.queued'>, place: Place): OutgoingRow {
  const { address, recipient, kind, pace, text, commitmentId } = event.data;
  return {
    employee: event.employee,
    id: keyOf(event.id),
    ...place,
    channel: address.channel,
    conversation: address.conversation,
    thread: address.thread ?? null,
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
  if (hasEnded(message) && !(lateReceipt && message.attempts > 0)) return [];
  if (message.carrierId !== null && fact.type !== 'message.withdrawn') return [];

  const parts = partsOf(message, find);
  switch (fact.type) {
    case 'message.withdrawn':
      return withdraw(message, find);
    case 'message.held': {
      if (message.released) return [];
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
  const { channel, conversation, thread } = before;
  return sent.map((part) => ({ ...part, channel, conversation, thread }));
}

function placesTried({ tried, released, channel, conversation, thread, attempts }: OutgoingRow) {
  return released ? [...tried, { channel, conversation, thread, lastAttempt: attempts }] : tried;
}

function reroute(parts: OutgoingRow[], { data }: EventOf<'message.rerouted'>): OutgoingRow[] {
  const { channel, conversation, thread = null } = data.address;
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
      : move([{ ...afresh, channel, conversation, thread }], { status: 'queued' });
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

/** A release that was overtaken by a withdrawal has no effect. */
function release(
  message: OutgoingRow,
  { data }: EventOf<'message.released'>,
  find: Find<OutgoingRow>,
): OutgoingRow[] {
  const mergedIds = data.merged.map(keyOf);
  const passengers = mergedIds.flatMap((id) => find(id) ?? []).filter((part) => !hasEnded(part));
  if (passengers.length < mergedIds.length) return [];
  const parts = [
    {
      ...message,
      released: true,
      text: data.text ?? message.text,
      queuedText: data.text === undefined ? null : message.text,
      mergedIds,
    },
    ...passengers.map((passenger) => ({ ...passenger, carrierId: message.id })),
  ];
  return move(parts, { status: 'queued' });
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

export function listOutgoing(
  employee: string,
  { status }: { status?: OutgoingStatus },
  page: PageRequest,
): Query<Page<OutgoingRow>> {
  return (manager) => {
    const messages = rowsOf(manager, table, employee);
    if (status) messages.andWhere({ status });
    return pageOf(messages, page);
  };
}
