import { isDeepStrictEqual } from 'node:util';
import { MANAGER } from '../outside/office.js';
import { answerBehind } from './groups.js';

const CHANGES = [
  'memory.saved',
  'memory.retired',
  'policy.changed',
  'routine.created',
  'routine.adjusted',
  'routine.paused',
  'routine.removed',
  'employee.paused',
  'employee.resumed',
];

/** Authority comes from the root cause. A turn that nobody asked for may only look, tell and ask. */
export function* authority({ record }) {
  for (const event of record.events) {
    const { id, type, origin, causeId } = event;
    const cause = record.event(causeId);
    if (causeId !== null && !cause) yield `${type} ${id} has a cause that is not in the log`;
    // What follows from an answer to an approval has the authority of whoever gave it.
    const answer = answerBehind(event);
    const isApprovers = answer && answer.data.by === origin.person;
    const gainsAuthority = ['person', 'operator'].includes(origin.kind) && cause;
    if (gainsAuthority && !isDeepStrictEqual(origin, cause.origin) && !isApprovers)
      yield `${type} ${id} claims an origin that its cause does not have`;
  }

  const writes = record.all('task.created').filter(({ data }) => data.writes);
  for (const event of [...writes, ...record.all(...CHANGES)]) {
    const { id, type, origin, data } = event;
    // The employee's own note of a result that it has delivered.
    if (data.kind === 'conclusion' || answerBehind(event)?.data.status === 'approved') continue;
    // A watch that was asked to end by itself.
    if (type === 'routine.removed' && data.reason === 'finished') continue;
    const isOverheard = record.ancestor(event, 'decision.made')?.data.turn?.overheard;
    if (!['person', 'operator'].includes(origin.kind) || isOverheard)
      yield `${type} ${id} came of a turn that nobody asked for`;
  }

  for (const { id, data } of record.all('approval.settled')) {
    const { rule, requester } = record.event(data.approvalId).data;
    // People's preferences are their own.
    const approver = rule === 'preference' ? requester.recipient.person : MANAGER;
    if (data.status === 'approved' && data.by !== approver) yield `${data.by} gave approval ${id}`;
  }
  for (const event of record.all('commitment.cancelled', 'commitment.acknowledged')) {
    const { person } = event.origin;
    const { owner, requester, taskId } = record
      .all('commitment.made')
      .find(({ data }) => data.commitmentId === event.data.commitmentId).data;
    const entitled = [MANAGER, owner.person, requester?.recipient.person];
    if (person && !taskId && !entitled.includes(person))
      yield `${person} ended ${owner.person}'s commitment in ${event.id}`;
  }
}
