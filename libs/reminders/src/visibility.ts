import type { Employee, Scope } from '@onduty/kernel';
import { canSee, identitiesOf, isOutsider, type Viewer } from '@onduty/people';
import { digestAwaiting } from './digests/state.js';
import { commitmentsOf, partiesTo, type Commitment } from './state.js';

export function scopeOfCommitment(
  commitment: Pick<Commitment, 'owner' | 'requester' | 'address'>,
): Scope {
  return { people: partiesTo(commitment), address: (commitment.requester ?? commitment).address };
}

/** The person's own, of which a group hears only those that were asked for in it. */
export function commitmentsVisible(state: Employee, viewer: Viewer, now: number): Commitment[] {
  return commitmentsOf(state.commitments, identitiesOf(state.config, viewer.person)).filter(
    (commitment) =>
      isListedFor(state, commitment, viewer) &&
      canSee(state, viewer, scopeOfCommitment(commitment), now),
  );
}

/** To its requester a digest stands for its questions. Who was asked sees theirs until it goes out. */
function isListedFor(state: Employee, commitment: Commitment, { person }: Viewer): boolean {
  if (commitment.digestId === undefined) return true;
  return commitment.owner.person === person && digestAwaiting(state, commitment) !== undefined;
}

/** Whether its words are outside text in a turn of `speaker`. A task's have that task's notes. */
export function isOutsideCommitment(
  state: Employee,
  {
    outsideText,
    owner,
    requester,
    taskId,
  }: Pick<Commitment, 'outsideText' | 'owner' | 'requester' | 'taskId'>,
  speaker: string,
): boolean {
  const author = (requester?.recipient ?? owner).person;
  return outsideText ?? (taskId !== undefined || isOutsider(state, author, speaker));
}
