import {
  ChannelName,
  instant,
  type EventData,
  type EventOf,
  type EventType,
  type LogEvent,
} from '@onduty/kernel';
import { Chase } from '@onduty/language';
import { COMMITMENT_STATUSES, CommitmentKind, type CommitmentStatus } from '@onduty/reminders';
import { Recurrence } from '@onduty/time';
import { z } from 'zod';
import type { LogPosition, Projection } from '../projection.js';
import { listingOf, type Listing, type Query } from '../query.js';
import { keyOf, storableInstant, storableText } from '../storable.js';
import { personId, tableOf, type RowOf } from '../table.js';

export const CommitmentRow = z.object({
  id: z.string(),
  kind: CommitmentKind,
  description: z.string(),
  owner: z.string().describe("A key of `people`, or anyone else's sender id"),
  ownerId: personId,
  requester: z.string().nullable().describe('Who asked for a relay, named as `ownerId` is'),
  status: z.enum(COMMITMENT_STATUSES),
  dueAt: instant.describe('For one that repeats, the next time'),
  recurrence: Recurrence.nullable(),
  chase: Chase.nullable(),
  channel: ChannelName,
  conversation: z.string(),
  sourceEventId: z.string().describe('The event that it grew from'),
  traceId: z.string(),
  createdAt: instant,
  updatedAt: instant,
});
export type CommitmentRow = RowOf<typeof CommitmentRow>;

const table = tableOf('commitments', CommitmentRow);

type Fact = EventOf<Extract<EventType, `commitment.${string}`>>;

function isFact(event: LogEvent): event is Fact {
  return event.type.startsWith('commitment.');
}

const ENDED: CommitmentStatus[] = ['acknowledged', 'fulfilled', 'cancelled'];

export const commitments: Projection<CommitmentRow> = {
  table,
  reads: (event) => (isFact(event) ? [keyOf(event.data.commitmentId)] : []),

  apply(event, place, find) {
    if (!isFact(event)) return [];
    const commitment = find(keyOf(event.data.commitmentId));
    if (event.type === 'commitment.made') return commitment ? [] : [made(event, place)];
    const hasEnded = commitment && ENDED.includes(commitment.status);
    if (!commitment || (hasEnded && event.type !== 'commitment.restored')) return [];
    return [
      { ...commitment, ...changeOf(commitment, event), updatedAt: storableInstant(event.at) },
    ];
  },
};

function made(event: EventOf<'commitment.made'>, place: LogPosition): CommitmentRow {
  const { employee, traceId, data } = event;
  return {
    employee,
    id: keyOf(data.commitmentId),
    ...place,
    kind: data.kind,
    description: data.description,
    ...partiesOf(data),
    status: 'pending',
    dueAt: storableInstant(data.dueAt),
    recurrence: data.recurrence ?? null,
    chase: data.chase ?? null,
    sourceEventId: keyOf(data.sourceEventId),
    traceId,
    createdAt: storableInstant(event.at),
    updatedAt: storableInstant(event.at),
  };
}

function partiesOf({
  owner,
  address,
  requester,
}: EventData<'commitment.made' | 'commitment.reassigned'>) {
  return {
    owner: withoutChannel(owner.person),
    ownerId: owner.person,
    requester: requester?.recipient.person ?? null,
    channel: address.channel,
    conversation: address.conversation,
  };
}

function withoutChannel(person: string): string {
  return person.slice(person.indexOf(':') + 1);
}

function changeOf(
  { recurrence }: CommitmentRow,
  { type, data }: Exclude<Fact, { type: 'commitment.made' }>,
): Partial<CommitmentRow> {
  switch (type) {
    case 'commitment.moved':
      return { ...pendingUntil(data.dueAt), recurrence: data.recurrence ?? null };
    case 'commitment.restored':
      return {
        description: data.description,
        status: data.status,
        dueAt: storableInstant(data.dueAt),
        recurrence: data.recurrence ?? null,
        chase: data.chase ?? null,
      };
    case 'commitment.reworded':
      return { description: data.description };
    case 'commitment.snoozed':
      return recurrence ? {} : pendingUntil(data.until);
    case 'commitment.chase_set':
      return { chase: data.chase };
    case 'commitment.triggered':
      if (data.nextDueAt) return pendingUntil(data.nextDueAt);
      return { status: 'triggered', recurrence: null };
    case 'commitment.acknowledged':
      return recurrence ? {} : { status: 'acknowledged' };
    case 'commitment.answered':
      return {};
    case 'commitment.reassigned':
      return partiesOf(data);
    case 'commitment.fulfilled':
      return { status: 'fulfilled' };
    case 'commitment.cancelled':
      return { status: 'cancelled' };
    case 'commitment.lapsed':
      return { status: 'overdue' };
  }
}

function pendingUntil(dueAt: string): Partial<CommitmentRow> {
  return { status: 'pending', dueAt: storableInstant(dueAt) };
}

/** Those that one of `people` is owed or asked for. */
export const COMMITMENTS_OF_PEOPLE =
  '(item.ownerId = ANY (:people) OR item.requester = ANY (:people))';

export function listCommitments(
  { status, owner }: { status?: CommitmentStatus; owner?: string },
  people?: string[],
): Listing<CommitmentRow> {
  return listingOf(table, (rows) => {
    if (status) rows.andWhere({ status });
    if (owner) {
      rows.andWhere(':owner IN (item.owner, item.ownerId)', { owner: storableText(owner) });
    }
    if (people) rows.andWhere(COMMITMENTS_OF_PEOPLE, { people });
  });
}

export function findCommitment(employee: string, id: string): Query<CommitmentRow | null> {
  return (manager) => manager.findOneBy(table, { employee, id: keyOf(id) });
}
