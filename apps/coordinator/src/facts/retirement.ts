import { hasEnded, type LogEvent, type Moment } from '@onduty/events';
import { isSameConversation, managerParty } from '@onduty/policy';
import { commitmentsOf, type Commitment, type Employee, type EmployeeState } from '@onduty/state';
import { AWAITED_NOTICE, sceneOf, tell, undelivered, withdraw, type Scene } from '../scene.js';
import { changeTask } from '../tasks/changes.js';
import { shorten } from '../words/words.js';
import { voidApprovals } from './approvals.js';

const CANCELLED_AT_ONCE = 100;

/** What belongs to a task ends with it, and its report is still owed. */
function isOwnItem({ taskId }: Commitment): boolean {
  return taskId === undefined;
}

function firstTaskUnderWay({ tasks }: EmployeeState) {
  return [...tasks.open].find(
    ({ parentId, status }) => parentId === undefined && !hasEnded(status),
  );
}

function routineFromChat({ routines }: EmployeeState) {
  return [...routines.all.values()].find(({ owner, gone }) => owner && !gone);
}

export function hasLooseEnds(state: EmployeeState): boolean {
  if (!state.governance.retired) return false;
  return (
    firstTaskUnderWay(state) !== undefined ||
    state.approvals.pending.size > 0 ||
    routineFromChat(state) !== undefined ||
    [...state.commitments.all.values()].some(isOwnItem)
  );
}

/** The next step in calling off all that a retired employee had open. Nothing ends unsaid. */
export function windUp(state: Employee, moment: Moment): LogEvent[] {
  const { retired } = state.governance;
  if (!retired) return [];
  const scene = sceneOf(state, retired, managerParty(state), moment);

  const task = firstTaskUnderWay(state);
  if (task) {
    return changeTask(scene, task, { kind: 'cancel', reason: scene.words.channels.retired }).facts;
  }
  const [approval] = state.approvals.pending;
  if (approval) return voidApprovals(scene, [approval], () => true);

  const routine = routineFromChat(state);
  if (routine?.owner) {
    const what = routine.spec.title ?? routine.name;
    return [
      scene.emit('routine.removed', { routine: routine.name, reason: 'asked' }),
      tell(scene, routine.owner, AWAITED_NOTICE, (say) =>
        say.channels.retiredWith([shorten(what)]),
      ),
    ];
  }

  const first = [...state.commitments.all.values()].find(isOwnItem);
  return first ? cancelWith(scene, first) : [];
}

/** With the others that the same person asked for in the same place, in one message. */
function cancelWith(scene: Scene, first: Commitment): LogEvent[] {
  const { state, emit, words } = scene;
  const askerOf = ({ requester, owner, address }: Commitment) =>
    requester ?? { recipient: owner, address };
  const asker = askerOf(first);
  const theirs = commitmentsOf(state.commitments, [asker.recipient.person])
    .filter(
      (other) => isOwnItem(other) && askerOf(other).recipient.person === asker.recipient.person,
    )
    .filter((other) => isSameConversation(askerOf(other).address, asker.address))
    .slice(0, CANCELLED_AT_ONCE);

  const cancellations = theirs.flatMap((commitment) => [
    ...withdraw(emit, undelivered(state, commitment)),
    emit('commitment.cancelled', { commitmentId: commitment.id, reason: words.channels.retired }),
  ]);
  const ahead = theirs.filter(({ status }) => status === 'pending');
  if (ahead.length === 0) return cancellations;

  const notice = tell(scene, asker, AWAITED_NOTICE, (say) =>
    say.channels.retiredWith(
      ahead.map(({ dueAt, description }) => `${say.at(dueAt)} ${shorten(description)}`),
    ),
  );
  return [...cancellations, notice];
}
