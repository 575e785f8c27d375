// A coding agent keeps its conversation and its tree, so its work can be stopped and taken up again.
import {
  entryOf,
  isSameConversation,
  type ActionOf,
  type Employee,
  type Party,
  type Turn,
} from '@onduty/kernel';
import { readFollowUp } from '@onduty/language';
import { isSamePerson } from '@onduty/people';
import { clip } from '@onduty/text';
import type { Assignment } from './contract.js';
import { hasEnded } from './events.js';
import { isOverspent, tasksNamed, type Task, type TaskAttempt } from './state.js';

const MAX_INTERRUPTIONS = 3;
const TITLE_CHARACTERS = 120;

export function hasSession({ config }: Employee, { executor = '' }: Task): boolean {
  return entryOf(config.executors, executor)?.runner.kind === 'acp';
}

export function sessionOf(state: Employee, task: Task): Assignment['session'] {
  if (!hasSession(state, task)) return undefined;
  const id = sessionIdOf(state, task);
  return {
    id,
    hasBegun: id !== task.taskId || hasBegun(task),
    language: task.requester.recipient.language,
    answers: task.answers ?? [],
  };
}

/** A step that follows or replaces another by the same agent needs that one's changes, and so its tree. */
function sessionIdOf(state: Employee, task: Task): string {
  const earlier = stepsBefore(state, task).find(
    (step) => step.executor === task.executor && step.writes === task.writes && hasBegun(step),
  );
  return task.sessionId ?? (earlier ? sessionIdOf(state, earlier) : task.taskId);
}

/** Nearest first, and through the steps of others, such as a check between two of the agent's. */
function stepsBefore({ tasks }: Employee, task: Task): Task[] {
  const steps = new Set([task]);
  for (const { dependsOn, replaces } of steps) {
    const ids = replaces === undefined ? dependsOn : [...dependsOn, replaces];
    for (const step of tasksNamed(tasks, ids).reverse()) steps.add(step);
  }
  return [...steps].slice(1);
}

/** A worker has progress or a patch to show only once it has made the session's folder. */
function hasBegun({ attempts }: Task): boolean {
  return attempts.some(
    ({ progress, result }) =>
      progress.length > 0 ||
      (result && (result.artifacts.length > 0 || !['failed', 'unknown'].includes(result.status))),
  );
}

/** Whether an attempt that was cut off goes on by itself. Its worker makes no approved call twice. */
export function mayResume({ attempts }: Task, attempt: TaskAttempt): boolean {
  const interruptions = attempts.filter(({ result }) => result?.status === 'unknown').length;
  const hadTime = (attempt.endedAt ?? 0) < attempt.deadline;
  return hadTime && !isOverspent(attempt) && interruptions <= MAX_INTERRUPTIONS;
}

/** A session holds all that was said in it, so it goes on only for the same person in the same place. */
function isAskedAgain(
  { config }: Employee,
  { requester }: Task,
  person: string,
  address: Party['address'],
) {
  return (
    isSamePerson(config, person, requester.recipient.person) &&
    isSameConversation(requester.address, address)
  );
}

export function mayContinue(state: Employee, task: Task, { speaker, address }: Turn): boolean {
  return (
    hasSession(state, task) &&
    hasEnded(task.status) &&
    isAskedAgain(state, task, speaker.person, address)
  );
}

/** The speaker's last task here, if it is one that "now add tests" can go on from. */
export function lastToContinue(state: Employee, turn: Turn): Task | undefined {
  const { speaker, address } = turn;
  const theirs = [...state.tasks.all.values()].filter(
    (task) => !task.quiet && isAskedAgain(state, task, speaker.person, address),
  );
  const last =
    theirs.findLast(({ requester }) => requester.address.thread === address.thread) ??
    theirs.at(-1);
  return last && mayContinue(state, last, turn) ? last : undefined;
}

/** The task that new work for an executor goes on from, if it was asked for with "now" or the like. */
export function continuedBy(
  state: Employee,
  turn: Turn,
  executor: string,
  words: string,
): string | undefined {
  const earlier = readFollowUp(words) && lastToContinue(state, turn);
  return earlier?.executor === executor ? earlier.taskId : undefined;
}

/** A new task in an ended one's session, with no more authority than that had. */
export function continuationOf(
  earlier: Task,
  words: string,
  taskId: string,
): ActionOf<'CREATE_TASK'> {
  const { executor, operations, level, rollback } = earlier;
  const title = clip(words, TITLE_CHARACTERS);
  const work = { taskId, title, goal: words, executor, operations, level, rollback };
  return { type: 'CREATE_TASK', ...work, continues: earlier.taskId };
}

/** Undefined if the earlier task left no session for work of this sort, so that it starts afresh. */
export function sessionContinued(
  state: Employee,
  { continues, partOf = '' }: ActionOf<'CREATE_TASK'>,
  { executor, writes }: Pick<Task, 'executor' | 'writes'>,
): string | undefined {
  // What a review adds may get its yes only after the request has ended.
  const request = state.tasks.all.get(continues ?? partOf);
  const earlier = (request ? [request, ...tasksNamed(state.tasks, request.childIds)] : []).findLast(
    (task) => task.executor === executor && task.writes === writes,
  );
  const session = earlier && sessionOf(state, earlier);
  return session?.hasBegun ? session.id : undefined;
}
