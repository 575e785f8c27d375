import {
  TimerPurpose,
  type Address,
  type Chase,
  type EventData,
  type EventOf,
  type Recipient,
} from '@onduty/events';
import { getOrAdd, mustGet } from './maps.js';
import { addTimer, removeTimer, type Timers } from './timers.js';

export interface Commitment {
  id: string;
  description: string;
  owner: Recipient;
  address: Address;
  status: 'pending' | 'triggered' | 'overdue';
  dueAt: number;
  recurrence?: EventData<'commitment.made'>['recurrence'];
  chase?: Chase;
  /** It fell due, and the person has not confirmed it. */
  unconfirmed: boolean;
  /** When the person was first and last told of the occurrence that is unconfirmed. */
  told?: { firstAt: number; lastAt: number };
  timers: Partial<Record<TimerPurpose, string>>;
  /** Its messages in the outbox. */
  messageIds: string[];
}

/** Only those that may still change. One that has ended lives on in the log and in Postgres. */
export interface Commitments {
  all: Map<string, Commitment>;
  byOwner: Map<string, { open: Set<string>; overdue: Set<string> }>;
  /** When each went overdue, oldest first. */
  overdueSince: Map<string, number>;
}

export function emptyCommitments(): Commitments {
  return { all: new Map(), byOwner: new Map(), overdueSince: new Map() };
}

export function commitmentsOf(commitments: Commitments, owners: string[]): Commitment[] {
  return owners.flatMap((owner) => {
    const { open = [], overdue = [] } = commitments.byOwner.get(owner) ?? {};
    return [...open, ...overdue].flatMap((id) => commitments.all.get(id) ?? []);
  });
}

export function countOpen(commitments: Commitments, owners: string[]): number {
  return owners.reduce((sum, owner) => sum + (commitments.byOwner.get(owner)?.open.size ?? 0), 0);
}

export function addCommitment(commitments: Commitments, data: EventData<'commitment.made'>): void {
  const { commitmentId: id, description, owner, address, recurrence, chase } = data;
  if (commitments.all.has(id)) throw new Error(`commitment ${id} exists already`);
  const commitment: Commitment = {
    id,
    description,
    owner,
    address,
    status: 'pending',
    dueAt: Date.parse(data.dueAt),
    recurrence,
    chase,
    unconfirmed: false,
    timers: {},
    messageIds: [],
  };
  commitments.all.set(id, commitment);
  index(commitments, commitment);
}

export type CommitmentFact = EventOf<
  | 'timer.set'
  | 'commitment.moved'
  | 'commitment.snoozed'
  | 'commitment.chase_set'
  | 'commitment.triggered'
  | 'commitment.acknowledged'
  | 'commitment.cancelled'
  | 'commitment.lapsed'
>;

export function changeCommitment(
  commitments: Commitments,
  timers: Timers,
  event: CommitmentFact,
): void {
  const commitment = mustGet(commitments.all, event.data.commitmentId, 'commitment');
  const setStatus = (status: Commitment['status']) => {
    unindex(commitments, commitment);
    commitment.status = status;
    index(commitments, commitment);
  };
  const settleOccurrence = () => {
    dropTimers(timers, commitment, ['snooze', 'chase', 'lapse']);
    commitment.unconfirmed = false;
    commitment.told = undefined;
  };
  const reschedule = (dueAt: string) => {
    dropTimers(timers, commitment, ['due']);
    commitment.dueAt = Date.parse(dueAt);
    setStatus('pending');
  };

  switch (event.type) {
    case 'timer.set':
      dropTimers(timers, commitment, [event.data.purpose]);
      commitment.timers[event.data.purpose] = event.id;
      return addTimer(timers, event);
    case 'commitment.moved':
      settleOccurrence();
      commitment.recurrence = event.data.recurrence;
      return reschedule(event.data.dueAt);
    case 'commitment.snoozed':
      settleOccurrence();
      if (commitment.recurrence) commitment.unconfirmed = true;
      else reschedule(event.data.until);
      return;
    case 'commitment.chase_set':
      commitment.chase = event.data.chase;
      return;
    case 'commitment.triggered':
      commitment.unconfirmed = true;
      commitment.told = undefined;
      if (event.data.nextDueAt) return reschedule(event.data.nextDueAt);
      commitment.recurrence = undefined;
      return setStatus('triggered');
    case 'commitment.lapsed':
      setStatus('overdue');
      commitments.overdueSince.set(commitment.id, Date.parse(event.at));
      return;
    case 'commitment.acknowledged':
      if (commitment.recurrence) return settleOccurrence();
      return removeCommitment(commitments, timers, commitment.id);
    case 'commitment.cancelled':
      return removeCommitment(commitments, timers, commitment.id);
  }
}

export function removeCommitment(commitments: Commitments, timers: Timers, id: string): void {
  const commitment = mustGet(commitments.all, id, 'commitment');
  dropTimers(timers, commitment, TimerPurpose.options);
  unindex(commitments, commitment);
  commitments.all.delete(id);
}

function dropTimers(timers: Timers, commitment: Commitment, purposes: TimerPurpose[]): void {
  for (const purpose of purposes) {
    const timerId = commitment.timers[purpose];
    if (timerId === undefined) continue;
    removeTimer(timers, timerId);
    commitment.timers[purpose] = undefined;
  }
}

function index({ byOwner }: Commitments, { id, owner, status }: Commitment): void {
  const owned = getOrAdd(byOwner, owner.person, () => ({
    open: new Set<string>(),
    overdue: new Set<string>(),
  }));
  (status === 'overdue' ? owned.overdue : owned.open).add(id);
}

function unindex({ byOwner, overdueSince }: Commitments, { id, owner }: Commitment): void {
  const owned = mustGet(byOwner, owner.person, 'owner');
  owned.open.delete(id);
  owned.overdue.delete(id);
  if (owned.open.size + owned.overdue.size === 0) byOwner.delete(owner.person);
  overdueSince.delete(id);
}
