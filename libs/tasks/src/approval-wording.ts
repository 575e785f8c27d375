import { messages } from './messages/index.js';
import type { ApprovalSubject } from '@onduty/approvals';
import {
  quoted,
  type ApprovalCard,
  type ApprovalView,
  type CardView,
  type Locale,
  type WorkCard,
} from '@onduty/kernel';
import { scopeOfMemory } from '@onduty/memory';
import type { z } from 'zod';
import {
  mayHaveTakenEffect,
  workOfTask,
  type AssessedWork,
  type WorkToApprove,
} from './authority/work-to-approve.js';

type TaskSubject = Extract<ApprovalSubject, { kind: 'task' }>;

export function taskLines(
  view: ApprovalView,
  { taskId, call, isRepeatable }: TaskSubject,
): string[] {
  const { state, requester, locale } = view;
  const say = messages[locale.language];
  const task = state.tasks.all.get(taskId);
  const warning = mayHaveTakenEffect(task, call, isRepeatable)
    ? [say.approval.mayHaveTakenEffect()]
    : [];
  if (call)
    return [
      (isRepeatable ? say.approval.callOutside : say.approval.call)({
        tool: quoted(call.tool),
        title: quoted(task?.title ?? taskId),
      }),
      say.approval.arguments({
        json: call.arguments.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? ' ' : gap)),
      }),
      ...warning,
    ];
  const work = workOfTask(state, requester ?? state.config.manager, task);
  if (!work) return [taskId];
  return [
    ...work.pieces.flatMap((piece) => workLines(locale, piece)),
    ...(work.projectGoal === undefined
      ? []
      : [say.approval.partOf({ goal: quoted(work.projectGoal) })]),
    ...contextLines(view, work),
    ...warning,
  ];
}

export function workLines(locale: Locale, work: AssessedWork): string[] {
  const { title, executor, operations, level, goal, definitionOfDone, rollback } = work;
  const say = messages[locale.language];
  return [
    say.approval.task({ title: quoted(title), executor }),
    say.approval.operations({ names: [...operations.keys()].map(quoted).join(', '), level }),
    ...(goal && goal !== title ? [say.approval.goal({ goal: quoted(goal) })] : []),
    ...(definitionOfDone ? [say.approval.doneWhen({ definition: quoted(definitionOfDone) })] : []),
    say.approval.rollback({ plan: (rollback && quoted(rollback)) ?? say.approval.noRollback() }),
  ];
}

export function contextLines(
  { locale, isVisible }: ApprovalView,
  { briefing, memories, notes }: WorkToApprove,
): string[] {
  const say = messages[locale.language];
  return [
    ...briefing.map((text) => say.approval.context({ text: quoted(text) })),
    ...memories.map((memory) =>
      say.approval.memory({
        text: isVisible?.(scopeOfMemory(memory))
          ? quoted(memory.text)
          : say.approval.privateMemory(),
      }),
    ),
    ...notes.map((note) => say.approval.context({ text: quoted(note) })),
  ];
}

export function workOnCard(
  { pieces, projectGoal, briefing, memories, notes }: WorkToApprove,
  { oversees, isApprover, isPending }: CardView,
) {
  // Anybody may have written a note, and may have done so after the approval was settled.
  const showsNotes = isPending && (oversees || isApprover);
  return {
    work: pieces.map(pieceOf),
    context: [
      ...(projectGoal === undefined ? [] : [projectGoal]),
      ...briefing,
      ...(oversees ? memories.map(({ text }) => text) : []),
      ...(showsNotes ? notes : []),
    ],
  };
}

function pieceOf(work: AssessedWork): z.infer<typeof WorkCard> {
  const { title, executor, level, goal, definitionOfDone, rollback } = work;
  const operations = [...work.operations].map(([name, { description }]) => ({ name, description }));
  return { title, executor, operations, level, goal, definitionOfDone, rollback };
}

export function taskCard(
  view: CardView,
  { taskId, call, isRepeatable }: TaskSubject,
): ApprovalCard {
  const task = view.state.tasks.all.get(taskId);
  const title = task?.title ?? taskId;
  const mayRepeat = view.isPending && mayHaveTakenEffect(task, call, isRepeatable);
  if (call) return { kind: 'call', title, call, mayRepeat, isRepeatable };

  const work = workOfTask(view.state, view.requester, task);
  return {
    kind: 'work',
    title,
    mayRepeat,
    ...(work ? workOnCard(work, view) : { work: [], context: [] }),
  };
}
