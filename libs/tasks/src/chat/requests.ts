import { findParticipant, tailOf, type MessageContext } from '@onduty/conversations';
import { saying } from '@onduty/delivery';
import { isSameConversation, type Action, type EmployeeConfig } from '@onduty/kernel';
import {
  asksSomething,
  namesTask,
  readFollowUp,
  readHandover,
  readTaskRemark,
  splitRollback,
  stanceOf,
  type Handover,
} from '@onduty/language';
import { isSamePerson } from '@onduty/people';
import { commitmentsOf } from '@onduty/reminders';
import { clip, mentions } from '@onduty/text';
import { assess, executorsAllowed } from '../authority/assessment.js';
import { hasEnded } from '../events.js';
import type { TaskChange } from '../lifecycle/changes.js';
import { messages } from '../messages/index.js';
import { continuationOf, continuedBy, hasSession, lastToContinue } from '../sessions.js';
import { awaitsConfirmation, type Task } from '../state.js';

const TITLE_CHARACTERS = 120;
const STATUSES_AT_ONCE = 10;
/** An answer can overtake the receipt of its question. */
const RECEIPT_WITHIN_MS = 5000;
const KNOWN_BY_CHARACTERS = 100;

const change = ({ taskId }: Task, how: TaskChange): Action => ({
  type: 'UPDATE_TASK',
  taskId,
  change: how,
});

/** What plainly concerns a task, whatever else the words might be taken for. */
export function plainTaskActions(said: MessageContext): Action[] {
  const { state, text } = said;
  const { config } = state;
  const names = config.model ? [] : executorsAllowed(config).map(([name]) => name);
  const handover = names.length > 0 && readHandover(text, names);
  if (handover) return [handOver(said, handover)];
  if (state.tasks.open.size === 0) return [];

  const theirs = openTasksOf(said);
  const requests = theirs.filter(({ parentId }) => parentId === undefined);
  const inReach = theirs.filter((task) => !isInAnotherThread(said, task));
  const unsure = lastRaised(
    inReach.filter((task) => awaitsConfirmation(task) && hadBeenAsked(said, task)),
  );
  switch (readTaskRemark(text)) {
    case 'status':
      return requests.slice(0, STATUSES_AT_ONCE).map((task) => change(task, { kind: 'status' }));
    case 'cancel': {
      const meant = lastRaised(
        inReach.filter((task) => task === unsure || task.parentId === undefined),
      );
      const isClear = meant && (namesTask(text) || isLastSpokenOf(said, meant));
      return isClear ? [change(meant, { kind: 'cancel' })] : [];
    }
    case 'retry':
      return unsure ? [change(unsure, { kind: 'retry' })] : [];
    case 'confirm':
      return unsure ? [change(unsure, { kind: 'confirm' })] : [];
    default:
      return [];
  }
}

/** What words that are no reminder request may mean for a task. */
export function likelyTaskActions(said: MessageContext): Action[] {
  const { state, turn, text } = said;
  const { config } = state;
  const theirs = openTasksOf(said).filter((task) => !isInAnotherThread(said, task));
  const asking = theirs.filter((task) => task.status === 'blocked' && hadBeenAsked(said, task));
  const blocked = lastRaised(asking);
  const lastSpoke = findParticipant(state, turn.address, turn.speaker.person)?.dialogueAt ?? 0;
  // With a model to read the rest, only the message that directly follows the question is its answer.
  const follows = !config.model || (blocked && asking.length === 1 && blocked.movedAt >= lastSpoke);
  if (blocked && follows && !asksSomething(text)) {
    const putsOff = stanceOf(text) === 'defer';
    return [
      putsOff
        ? saying(messages[turn.speaker.language].willWait())
        : change(blocked, { kind: 'answer', words: text }),
    ];
  }
  if (config.model) return [];

  const latest = theirs.find(({ parentId }) => parentId === undefined);
  const isFollowUp = readFollowUp(text) === 'order';
  const earlier = isFollowUp ? lastToContinue(state, turn) : undefined;
  if (earlier) return [continuationOf(earlier, text, said.newId())];
  if (latest && (readTaskRemark(text) === 'steer' || (isFollowUp && hasSession(state, latest))))
    return [change(latest, { kind: 'steer', words: text })];
  const experts = executorsAllowed(config)
    .filter(([, { keywords }]) => keywords.some((keyword) => mentions(text, keyword)))
    .map(([name]) => name);
  const [executor] = experts;
  if (executor === undefined) return [];
  const say = messages[turn.speaker.language];
  if (experts.length > 1)
    return [saying(say.whichExecutor({ names: experts.join(say.betweenChoices()) }))];
  // "Don't deploy today" has the keyword too, so a write that nobody will approve needs the name.
  const operations = operationNamed(config, executor, text);
  const work = assess(config, turn.speaker.person, { executor, operations });
  const byHand = config.executors[executor]?.runner.kind === 'human';
  // Nor does a keyword put words from a direct chat before an approver.
  const isPrivate = !turn.address.group && turn.speaker.person !== config.manager;
  if (work?.level === 'L3' ? isPrivate : work?.writes && !byHand)
    return [saying(say.whatShouldItDo({ name: executor }))];
  return [handOver(said, { executor, ...splitRollback(text) })];
}

function handOver(
  { state, turn, newId }: MessageContext,
  { executor, goal, rollback }: Handover,
): Action {
  if (goal === '')
    return saying(messages[turn.speaker.language].whatShouldItDo({ name: executor }));
  const continues = continuedBy(state, turn, executor, goal);
  const title = clip(goal, TITLE_CHARACTERS);
  const operations = operationNamed(state.config, executor, goal);
  return {
    type: 'CREATE_TASK',
    taskId: newId(),
    title,
    goal,
    executor,
    operations,
    rollback,
    continues,
  };
}

/** Only by its name at the very start, so that no word in passing can ask for a write. */
function operationNamed(
  config: EmployeeConfig,
  executor: string,
  goal: string,
): string[] | undefined {
  const declared = Object.keys(config.executors[executor]?.operations ?? {});
  const named = readHandover(`@${goal}`, declared)?.executor;
  return named === undefined ? undefined : [named];
}

/** The person's own in this conversation: those of this thread if it has any, the newest first. */
function openTasksOf({ state, turn: { address, speaker } }: MessageContext): Task[] {
  const here = [...state.tasks.open].filter(
    ({ requester, status, quiet }) =>
      !quiet &&
      !hasEnded(status) &&
      isSameConversation(requester.address, address) &&
      isSamePerson(state.config, speaker.person, requester.recipient.person),
  );
  const inThread = here.filter(({ requester }) => requester.address.thread === address.thread);
  return (inThread.length > 0 ? inThread : here).reverse();
}

function isInAnotherThread({ turn: { address } }: MessageContext, { requester }: Task): boolean {
  const { thread } = requester.address;
  return thread !== undefined && address.thread !== undefined && thread !== address.thread;
}

/** When it was asked for, or else when it put its question. */
function raisedAt(task: Task): number {
  return task.status === 'blocked' || awaitsConfirmation(task) ? task.movedAt : task.createdAt;
}

function lastRaised(tasks: Task[]): Task | undefined {
  return tasks.toSorted((a, b) => raisedAt(b) - raisedAt(a))[0];
}

/** A question that quiet hours held back goes out when they next write, and that is no answer. */
function hadBeenAsked({ state, sentAt }: MessageContext, task: Task): boolean {
  const { movedAt, reason, requester } = task;
  if (sentAt - movedAt <= RECEIPT_WITHIN_MS) return sentAt >= movedAt;
  const asks = ({ text }: { text: string }) => text.includes(reason.slice(0, KNOWN_BY_CHARACTERS));
  const delivered = tailOf(state, requester.address).find(
    (line) => line.person === undefined && line.at >= movedAt && asks(line),
  );
  if (delivered) return delivered.at < sentAt;
  return ![...state.outbox.messages.values()].some(
    (message) => message.kind === 'question' && message.cause.traceId === task.cause.traceId,
  );
}

/** "Cancel that" is for a reminder, or for an open question, if one has come up since. */
function isLastSpokenOf(
  { state, turn: { address, speaker } }: MessageContext,
  task: Task,
): boolean {
  const since = raisedAt(task);
  const participant = findParticipant(state, address, speaker.person);
  const { questions = [], focus = [] } = participant?.dialogue ?? {};
  const hasMovedOn = questions.length + focus.length > 0 || participant?.askedByModel !== undefined;
  if (hasMovedOn && (participant?.dialogueAt ?? 0) >= since) return false;
  return !commitmentsOf(state.commitments, [speaker.person]).some(
    ({ told }) => told && told.lastAt > since,
  );
}
