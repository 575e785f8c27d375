import type { ApprovalCard } from '@onduty/kernel';
import type { ApprovalRow, TaskRow } from '@onduty/projections';

/** The task that waited for an approval, or that it let begin. */
export function taskIdOf({ subject, status }: ApprovalRow): string | undefined {
  if (subject.kind === 'task') return subject.taskId;
  if (subject.kind !== 'action' || status !== 'approved') return undefined;
  return subject.action.type === 'CREATE_TASK' ? subject.action.taskId : undefined;
}

/** A card is made from the state, where the policy may have changed since, and the task may be gone. */
export function withTask(card: ApprovalCard, task: TaskRow): ApprovalCard {
  const { title, goal, executor, level } = task;
  if (card.kind === 'call') return { ...card, title };
  if (card.kind !== 'work' || executor === null) return card;
  const described = card.work.flatMap(({ operations }) => operations);
  const work = {
    title,
    goal,
    executor,
    level,
    operations: task.operations.map(
      (name) => described.find((one) => one.name === name) ?? { name },
    ),
    definitionOfDone: task.definitionOfDone ?? undefined,
    rollback: task.rollback ?? undefined,
  };
  return { ...card, title, work: [work] };
}
