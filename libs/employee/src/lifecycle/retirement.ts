import { titleOf, voidApprovals } from '@onduty/approvals';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import {
  actionContextOf,
  isSameConversation,
  type ActionContext,
  type Employee,
  type EmployeeState,
  type Locale,
  type LogEvent,
  type Tick,
} from '@onduty/kernel';
import { managerParty } from '@onduty/people';
import { commitmentsOf, type Commitment } from '@onduty/reminders';
import { changeTask, hasEnded } from '@onduty/tasks';
import { shorten } from '@onduty/text';
import { describeInstant } from '@onduty/time';
import { messages } from '../messages/index.js';
import { ACTION_PORTS } from '../ports.js';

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
export function windUp(state: Employee, tick: Tick): LogEvent[] {
  const { retired } = state.governance;
  if (!retired) return [];
  const context = actionContextOf(
    { state, tick, ports: ACTION_PORTS },
    retired,
    managerParty(state),
  );

  const task = firstTaskUnderWay(state);
  if (task) {
    return changeTask(context, task, {
      kind: 'cancel',
      reason: messages[context.locale.language].retired(),
    }).facts;
  }
  const [approval] = state.approvals.pending;
  if (approval) {
    const words = (locale: Locale) =>
      retirementNotice([titleOf(context, approval, locale)], locale);
    return voidApprovals(context, [approval], () => true, words);
  }

  const routine = routineFromChat(state);
  if (routine?.owner) {
    const what = routine.spec.title ?? routine.name;
    return [
      context.emit('routine.removed', { routine: routine.name, reason: 'asked' }),
      tell(context, routine.owner, AWAITED_NOTICE, (locale) =>
        retirementNotice([shorten(what)], locale),
      ),
    ];
  }

  const first = [...state.commitments.all.values()].find(isOwnItem);
  return first ? cancelWith(context, first) : [];
}

/** With the others that the same person asked for in the same place, in one message. */
function cancelWith(context: ActionContext, first: Commitment): LogEvent[] {
  const { state, emit, locale } = context;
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
    emit('commitment.cancelled', {
      commitmentId: commitment.id,
      reason: messages[locale.language].retired(),
    }),
  ]);
  const ahead = theirs.filter(({ status }) => status === 'pending');
  if (ahead.length === 0) return cancellations;

  const notice = tell(context, asker, AWAITED_NOTICE, (locale) =>
    retirementNotice(
      ahead.map(
        ({ dueAt, description }) => `${describeInstant(dueAt, locale)} ${shorten(description)}`,
      ),
      locale,
    ),
  );
  return [...cancellations, notice];
}

function retirementNotice(cancelled: string[], { language }: Locale): string {
  return [messages[language].retiredWith(), ...cancelled.map((what) => `- ${what}`)].join('\n');
}
