import { addTimer, mustGet, type EventOf, type Timers } from '@onduty/kernel';
import {
  addCommitment,
  dropTimers,
  indexCommitment,
  removeCommitment,
  unindexCommitment,
  type Commitment,
  type Commitments,
} from '../state.js';

export type CommitmentFact = EventOf<
  | 'timer.set'
  | 'commitment.moved'
  | 'commitment.reworded'
  | 'commitment.snoozed'
  | 'commitment.chase_set'
  | 'commitment.triggered'
  | 'commitment.acknowledged'
  | 'commitment.cancelled'
  | 'commitment.lapsed'
  | 'commitment.fulfilled'
  | 'commitment.answered'
  | 'commitment.reassigned'
>;

export function changeCommitment(
  commitments: Commitments,
  timers: Timers,
  event: CommitmentFact,
): void {
  const id = event.type === 'timer.set' ? event.data.subjectId : event.data.commitmentId;
  const commitment = mustGet(commitments.all, id, 'commitment');
  const setStatus = (status: Commitment['status']) => {
    unindexCommitment(commitments, commitment);
    commitment.status = status;
    commitments.overdueSince.delete(commitment.id);
    indexCommitment(commitments, commitment);
  };
  const settleOccurrence = () => {
    dropTimers(timers, commitment, ['snooze', 'chase', 'lapse']);
    commitment.unconfirmed = false;
    commitment.told = undefined;
  };
  const reschedule = (dueAt: string) => {
    dropTimers(timers, commitment, ['due']);
    commitment.dueAt = Date.parse(dueAt);
    commitment.scheduledAt = Date.parse(event.at);
    setStatus('pending');
  };

  switch (event.type) {
    case 'timer.set':
      dropTimers(timers, commitment, [event.data.purpose]);
      commitment.timers[event.data.purpose] = event.id;
      return addTimer(timers, event);
    case 'commitment.reworded':
      commitment.description = event.data.description;
      commitment.outsideText = event.data.outsideText;
      return;
    case 'commitment.moved':
      if (!event.data.aheadOnly) settleOccurrence();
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
      // Nobody answers for a whole group.
      commitment.unconfirmed = !commitment.everyone;
      commitment.lastDueAt = commitment.dueAt;
      commitment.answered = false;
      commitment.told = undefined;
      if (event.data.nextDueAt) return reschedule(event.data.nextDueAt);
      commitment.recurrence = undefined;
      commitment.condition &&= undefined;
      return setStatus('triggered');
    case 'commitment.lapsed':
      setStatus('overdue');
      commitments.overdueSince.set(commitment.id, Date.parse(event.at));
      return;
    case 'commitment.acknowledged':
      if (event.data.early) commitment.lastDueAt = Date.parse(event.data.early);
      if (commitment.recurrence) return settleOccurrence();
      return removeCommitment(commitments, timers, commitment.id);
    case 'commitment.answered': {
      commitment.answered = true;
      const { words } = event.data;
      if (words === undefined) return;
      const all = commitment.answer ? `${commitment.answer.words}\n${words}` : words;
      commitment.answer = { words: all, at: Date.parse(event.at) };
      return;
    }
    case 'commitment.reassigned': {
      const { owner, address, requester } = event.data;
      if (owner.person !== commitment.owner.person) commitment.told = undefined;
      if (requester?.recipient.person !== commitment.requester?.recipient.person)
        commitment.inherited = true;
      unindexCommitment(commitments, commitment);
      Object.assign(commitment, { owner, address, requester });
      return indexCommitment(commitments, commitment);
    }
    case 'commitment.fulfilled':
    case 'commitment.cancelled':
      return removeCommitment(commitments, timers, commitment.id);
  }
}

export function restoreCommitment(
  commitments: Commitments,
  timers: Timers,
  event: EventOf<'commitment.restored'>,
): void {
  const { commitmentId: id, status, unconfirmed, aheadOnly, ...terms } = event.data;
  const lastDueAt = terms.lastDueAt === undefined ? undefined : Date.parse(terms.lastDueAt);
  const current = commitments.all.get(id);
  if (current && aheadOnly) {
    const { description, outsideText, recurrence, chase } = terms;
    const dueAt = Date.parse(terms.dueAt);
    Object.assign(current, { description, outsideText, recurrence, chase, dueAt, lastDueAt });
    return dropTimers(timers, current, chase ? [] : ['chase']);
  }

  if (current) removeCommitment(commitments, timers, id);
  const { told, answered = false, inherited } = unconfirmed ?? {};
  Object.assign(addCommitment(commitments, event, status), {
    lastDueAt,
    unconfirmed: unconfirmed !== undefined,
    told: told && { ...told, firstAt: Date.parse(told.firstAt), lastAt: Date.parse(told.lastAt) },
    answered,
    inherited,
    messageIds: current?.messageIds ?? [],
  });
  if (status === 'overdue') commitments.overdueSince.set(id, Date.parse(event.at));
}
