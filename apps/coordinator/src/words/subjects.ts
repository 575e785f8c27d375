import type { Approvable, ApprovalSubject, PolicyChange } from '@onduty/events';
import {
  nameOf,
  testPolicy,
  workOfTask,
  workRequested,
  type AssessedWork,
  type WorkToApprove,
} from '@onduty/policy';
import type { Employee } from '@onduty/state';
import { chaseInterval } from '../facts/reminders.js';
import { routineLines } from '../routines/changes.js';
import { shorten, type Words } from './words.js';

/** In quotes and on one line, so that a title cannot pass for another line of the request. */
const quoted = (text: string) => JSON.stringify(text);

export interface Asked {
  state: Employee;
  subject: ApprovalSubject;
  requester: string | undefined;
  words: Words;
}

/** One short line by which to know an approval. */
export function titleOf(asked: Asked): string {
  const { subject, words } = asked;
  if (subject.kind === 'policy') return words.subject.policy(subject.changes.length);
  return shorten(detailsOf(asked)[0] ?? '');
}

/** Exactly what an approval would let happen. It is never cut. */
export function detailsOf(asked: Asked): string[] {
  const { state, subject, words } = asked;
  if (subject.kind === 'action') return linesOf(asked, subject.action);
  if (subject.kind === 'task') return taskLines(asked, subject);

  const { nothing } = words.subject;
  const line = ({ path, from = nothing, to = nothing }: PolicyChange) =>
    `${quoted(path)}: ${from} → ${to}`;
  const { changed, tested } = testPolicy(state, subject.policy);
  const trial = tested > 0 ? [words.subject.wouldChange(changed.length, tested)] : [];
  return [titleOf(asked), ...subject.changes.map(line), ...trial];
}

function taskLines(
  { state, requester, words }: Asked,
  { taskId, call }: Extract<ApprovalSubject, { kind: 'task' }>,
): string[] {
  const { subject } = words;
  const task = state.tasks.all.get(taskId);
  if (call)
    return [
      subject.call(quoted(call.tool), quoted(task?.title ?? taskId)),
      subject.arguments(call.arguments.replace(/\s*[\r\n]\s*/g, ' ')),
    ];
  const work = workOfTask(state, requester ?? state.config.manager, task);
  if (!work) return [taskId];
  return [
    ...work.pieces.flatMap((piece) => workLines(words, piece)),
    ...(work.projectGoal === undefined ? [] : [subject.partOf(quoted(work.projectGoal))]),
    ...contextLines(words, work),
  ];
}

function workLines({ subject }: Words, work: AssessedWork): string[] {
  const { title, executor, operations, level, goal, definitionOfDone, rollback } = work;
  return [
    subject.task(quoted(title), executor),
    subject.operations([...operations.keys()].map(quoted).join(', '), level),
    ...(goal && goal !== title ? [subject.goal(quoted(goal))] : []),
    ...(definitionOfDone ? [subject.doneWhen(quoted(definitionOfDone))] : []),
    subject.rollback(rollback && quoted(rollback)),
  ];
}

function contextLines({ subject }: Words, { briefing, memories, notes }: WorkToApprove): string[] {
  return [
    ...briefing.map((text) => subject.context(quoted(text))),
    ...memories.map((memory) => subject.memory(memory.private ? undefined : quoted(memory.text))),
    ...notes.map((note) => subject.context(quoted(note))),
  ];
}

function linesOf(asked: Asked, action: Approvable): string[] {
  const { state, requester, words } = asked;
  const { subject } = words;
  const forgetting = (id: string) => subject.forget(quoted(state.memories.get(id)?.text ?? id));

  switch (action.type) {
    case 'CREATE_TASK': {
      const { executor, title, goal = title, replyTo } = action;
      const heading = executor === undefined ? [subject.project(quoted(title))] : [];
      if (executor === undefined && goal !== title) heading.push(subject.goal(quoted(goal)));
      const resultTo = replyTo
        ? [subject.resultTo(quoted(`${replyTo.channel}:${replyTo.conversation}`))]
        : [];
      const work = workRequested(state, requester ?? state.config.manager, action);
      const pieces = work.pieces.flatMap((piece) => workLines(words, piece));
      return [...heading, ...pieces, ...contextLines(words, work), ...resultTo];
    }
    case 'SEND_MESSAGE': {
      const to = typeof action.to === 'object' ? action.to.conversation : (action.to ?? requester);
      return [subject.message(quoted(nameOf(state.config, to ?? '')), quoted(action.content))];
    }
    case 'CREATE_COMMITMENT': {
      const who = action.promise
        ? state.config.name
        : nameOf(state.config, action.colleague ?? requester ?? '');
      const chasing = action.chase
        ? [words.reminder.willChase(words.lasting(chaseInterval(action.chase)))]
        : [];
      return [subject.timer(who, words.when(action), quoted(action.description)), ...chasing];
    }
    case 'REMEMBER':
      return [
        subject.remember(quoted(action.text)),
        ...(action.replaces ? [forgetting(action.replaces)] : []),
      ];
    case 'FORGET':
      return [forgetting(action.memoryId)];
    case 'CREATE_ROUTINE':
    case 'CHANGE_ROUTINE':
      return routineLines(words, action);
  }
}
