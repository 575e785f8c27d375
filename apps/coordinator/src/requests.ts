import {
  following,
  type ActionOf,
  type Address,
  type Cause,
  type CommitmentChange,
  type LogEvent,
  type Moment,
  type Recipient,
} from '@onduty/events';
import { carrierOf, type Commitment, type Employee } from '@onduty/state';
import type { Confirmations } from './confirmations.js';
import { chaseInterval, setTimer, undelivered, withdraw } from './facts.js';

/** The facts that follow from an allowed action, and what to tell the person who asked. */
export interface Consequence {
  facts: LogEvent[];
  lines: string[];
}

export interface Request {
  state: Employee;
  verdict: Cause;
  moment: Moment;
  address: Address;
  speaker: Recipient;
  confirm: Confirmations;
}

export function createCommitment(
  { verdict, moment, address, speaker, confirm }: Request,
  action: ActionOf<'CREATE_COMMITMENT'>,
): Consequence {
  const { commitmentId, description, dueAt, recurrence, chase, sourceEventId } = action;
  const emit = following(verdict, moment);
  const made = emit('commitment.made', {
    commitmentId,
    description,
    owner: speaker,
    address,
    dueAt,
    recurrence,
    chase,
    sourceEventId,
  });
  const timer = setTimer(following(made, moment), commitmentId, 'due', Date.parse(dueAt));
  return { facts: [made, timer], lines: confirm.made(made.data) };
}

export function updateCommitment(
  request: Request,
  commitment: Commitment,
  change: CommitmentChange,
): Consequence {
  const { state, verdict, moment, confirm } = request;
  const changed = applyChange(request, commitment, change);
  if (change.kind === 'chase') return changed;

  const chasing = chaseAlongside(request, commitment, change);
  const outdated = undelivered(state, commitment);
  const onItsWay = outdated.some((message) => carrierOf(state.outbox, message).phase === 'sending');
  return {
    facts: [...withdraw(following(verdict, moment), outdated), ...changed.facts, ...chasing.facts],
    lines: [...changed.lines, ...chasing.lines, ...(onItsWay ? [confirm.tooLate] : [])],
  };
}

/** A chase that comes with a new time needs no timer: it starts when that time comes. */
function chaseAlongside(
  { verdict, moment, confirm }: Request,
  commitment: Commitment,
  change: CommitmentChange,
): Consequence {
  const chase = 'chase' in change ? change.chase : undefined;
  if (!chase) return { facts: [], lines: [] };
  const emit = following(verdict, moment);
  return {
    facts: [emit('commitment.chase_set', { commitmentId: commitment.id, chase })],
    lines: [confirm.chasing(chase)],
  };
}

function applyChange(
  { verdict, moment, confirm }: Request,
  commitment: Commitment,
  change: CommitmentChange,
): Consequence {
  const commitmentId = commitment.id;
  const emit = following(verdict, moment);

  switch (change.kind) {
    case 'move': {
      const { dueAt, recurrence } = change;
      const moved = emit('commitment.moved', { commitmentId, dueAt, recurrence });
      const timer = setTimer(following(moved, moment), commitmentId, 'due', Date.parse(dueAt));
      return { facts: [moved, timer], lines: [confirm.moved(commitment, moved.data)] };
    }
    case 'snooze': {
      const snoozed = emit('commitment.snoozed', { commitmentId, until: change.until });
      const purpose = commitment.recurrence ? 'snooze' : 'due';
      const until = Date.parse(change.until);
      const timer = setTimer(following(snoozed, moment), commitmentId, purpose, until);
      return { facts: [snoozed, timer], lines: [confirm.snoozed(commitment, snoozed.data)] };
    }
    case 'chase': {
      const set = emit('commitment.chase_set', { commitmentId, chase: change.chase });
      const firstAt = moment.now + chaseInterval(change.chase);
      const timers = commitment.unconfirmed
        ? [setTimer(following(set, moment), commitmentId, 'chase', firstAt)]
        : [];
      return { facts: [set, ...timers], lines: [confirm.chasing(change.chase)] };
    }
    case 'acknowledge':
      return {
        facts: [emit('commitment.acknowledged', { commitmentId })],
        lines: [confirm.acknowledged(commitment)],
      };
    case 'cancel':
      return {
        facts: [emit('commitment.cancelled', { commitmentId })],
        lines: [confirm.cancelled(commitment)],
      };
  }
}
