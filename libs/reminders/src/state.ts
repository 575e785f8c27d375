import {
  causeOf,
  getOrAdd,
  mustGet,
  removeTimer,
  TimerPurpose,
  type Address,
  type Cause,
  type EventData,
  type EventOf,
  type Party,
  type Recipient,
  type Timers,
} from '@onduty/kernel';
import type { Act, Chase } from '@onduty/language';
import type { Whereabouts } from '@onduty/people';
import type { CommitmentKind, Condition } from './events.js';

/** From least to most like an answer: in another group, to the requester, and of the matter itself. */
export const HEARD = ['elsewhere', 'here', 'on-topic'] as const;

export interface Commitment {
  id: string;
  kind: CommitmentKind;
  description: string;
  outsideText?: true;
  owner: Recipient;
  address: Address;
  requester?: Party;
  everyone?: true;
  destination?: string;
  sourceEventId: string;
  taskId?: string;
  /** Until it has fallen due for the last time. */
  condition?: Condition;
  /** Where the colleague whose answer it awaits has written since. */
  heard?: (typeof HEARD)[number];
  asked?: EventData<'commitment.made'>['asked'];
  digestId?: string;
  /** All that they have sent for the digest, and when they last did. */
  answer?: { words: string; at: number };
  depth: number;
  /** Its `commitment.made` event. */
  cause: Cause;
  /** When it was last scheduled. What was said before then is already reflected in it. */
  scheduledAt: number;
  /** The colleague's answer has been passed on. */
  answered: boolean;
  /** Whoever asked has left, so the colleague was told of another reader than the present one. */
  inherited?: boolean;
  status: 'pending' | 'triggered' | 'overdue';
  dueAt: number;
  /** Of the last occurrence that fell due, or was done early. */
  lastDueAt?: number;
  /** The id of the last `Change` that anybody made to it. */
  changeId?: string;
  recurrence?: EventData<'commitment.made'>['recurrence'];
  chase?: Chase;
  /** It fell due, and the person has not confirmed it. */
  unconfirmed: boolean;
  /** When the person was first and last told, and where last, of the occurrence that is unconfirmed. */
  told?: { firstAt: number; lastAt: number; where: Address };
  /** Its last message may have arrived, so it is not for us to send another. */
  inDoubt?: boolean;
  timers: Partial<Record<TimerPurpose, string>>;
  /** Its messages in the outbox. */
  messageIds: string[];
}

/** A commitment as it was before a change. */
export interface Before extends Omit<Commitment, 'timers' | 'messageIds'> {
  wakes: Partial<Record<TimerPurpose, number>>;
  /** Its message had yet to go out, and the change may have withdrawn it. */
  wasUnsent: boolean;
}

export interface Changed {
  act: Act;
  /** Absent for one that the change made. */
  before?: Before;
  /** The change ended it. */
  ends: boolean;
  /** The change left an occurrence that awaited an answer as it was. */
  isAheadOnly: boolean;
}

/** All that one message of a person changed. */
export interface Change {
  id: string;
  person: string;
  at: number;
  /** By commitment. */
  items: Map<string, Changed>;
  zone?: { before: Whereabouts; after: Whereabouts };
  /** It also did something that cannot be undone, such as starting a task. */
  didMore: boolean;
  /** A model has answered since, so "that" may mean its words. */
  isTalkedOver: boolean;
}

/** Only those that may still change. One that has ended lives on in the log and in Postgres. */
export interface Commitments {
  all: Map<string, Commitment>;
  /** A relay is under both the colleague and the person who asked. */
  byOwner: Map<string, { open: Set<string>; overdue: Set<string> }>;
  /** When each went overdue, oldest first. */
  overdueSince: Map<string, number>;
  /** Those whose promised message has its receipt, and that the coordinator has yet to close. */
  kept: Set<string>;
  /** Each person's last in each conversation, oldest first. */
  changes: Map<string, Change>;
}

export function emptyCommitments(): Commitments {
  return {
    all: new Map(),
    byOwner: new Map(),
    overdueSince: new Map(),
    kept: new Set(),
    changes: new Map(),
  };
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

export function addCommitment(
  commitments: Commitments,
  event: EventOf<'commitment.made' | 'commitment.restored'>,
  status: Commitment['status'] = 'pending',
): Commitment {
  const { data } = event;
  const {
    commitmentId: id,
    kind,
    description,
    owner,
    address,
    requester,
    recurrence,
    chase,
  } = data;
  if (commitments.all.has(id)) throw new Error(`commitment ${id} exists already`);
  const commitment: Commitment = {
    id,
    kind,
    description,
    outsideText: data.outsideText,
    owner,
    address,
    requester,
    everyone: data.everyone,
    destination: data.destination,
    sourceEventId: data.sourceEventId,
    taskId: data.taskId,
    ...(data.condition && { condition: data.condition }),
    ...(data.asked && { asked: data.asked }),
    ...(data.digestId && { digestId: data.digestId }),
    depth: data.depth ?? 0,
    cause: causeOf(event),
    scheduledAt: Date.parse(event.at),
    answered: false,
    status,
    dueAt: Date.parse(data.dueAt),
    recurrence,
    chase,
    unconfirmed: false,
    timers: {},
    messageIds: [],
  };
  commitments.all.set(id, commitment);
  indexCommitment(commitments, commitment);
  return commitment;
}

export function removeCommitment(commitments: Commitments, timers: Timers, id: string): void {
  const commitment = mustGet(commitments.all, id, 'commitment');
  dropTimers(timers, commitment, TimerPurpose.options);
  unindexCommitment(commitments, commitment);
  commitments.all.delete(id);
  commitments.overdueSince.delete(id);
  commitments.kept.delete(id);
}

export function dropTimers(timers: Timers, commitment: Commitment, purposes: TimerPurpose[]): void {
  for (const purpose of purposes) {
    const timerId = commitment.timers[purpose];
    if (timerId === undefined) continue;
    removeTimer(timers, timerId);
    commitment.timers[purpose] = undefined;
  }
}

export function partiesTo({ owner, requester }: Pick<Commitment, 'owner' | 'requester'>): string[] {
  return [...new Set([owner.person, requester?.recipient.person ?? owner.person])];
}

export function indexCommitment({ byOwner }: Commitments, commitment: Commitment): void {
  for (const person of partiesTo(commitment)) {
    const owned = getOrAdd(byOwner, person, () => ({
      open: new Set<string>(),
      overdue: new Set<string>(),
    }));
    (commitment.status === 'overdue' ? owned.overdue : owned.open).add(commitment.id);
  }
}

export function unindexCommitment({ byOwner }: Commitments, commitment: Commitment): void {
  for (const person of partiesTo(commitment)) {
    const owned = mustGet(byOwner, person, 'owner');
    owned.open.delete(commitment.id);
    owned.overdue.delete(commitment.id);
    if (owned.open.size + owned.overdue.size === 0) byOwner.delete(person);
  }
}

/** What happens to it may depend on other commitments, or change them. */
export function touchesOthers({ all }: Commitments, id: string): boolean {
  const { asked, digestId, condition } = all.get(id) ?? {};
  return (asked ?? digestId ?? condition) !== undefined;
}

/** When the occurrence of a repeat that awaits an answer fell due. */
export function awaitedAtOf({ recurrence, unconfirmed, lastDueAt }: Commitment) {
  return recurrence && unconfirmed ? lastDueAt : undefined;
}

export function partyOf({ owner, address }: Commitment) {
  return { recipient: owner, address };
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    commitments: Commitments;
  }
}
