import { createHash } from 'node:crypto';
import { type ActionOf, type Employee, type EmployeeConfig, type Origin } from '@onduty/kernel';
import { identitiesOf } from '@onduty/people';
import { clip } from '@onduty/text';
import type { Task, TaskAttempt } from '../state.js';
import { contractFor } from '../workers/assignments.js';

const ATTACHMENT_CHARACTERS = 8000;

/** One attempt at a task, which is to be made by another employee. */
export interface Delegation {
  parent: Employee;
  task: Task;
  attempt: TaskAttempt;
}

/** Workers have a pool, and a colleague is asked by a commitment. */
export function isDelegated({ pool, commitmentId }: TaskAttempt): boolean {
  return pool === undefined && commitmentId === undefined;
}

/** The same in every process, so that handing it over twice cannot make two tasks. */
export function childIdOf({ parent, task, attempt }: Delegation): string {
  const parts = JSON.stringify([parent.id, task.taskId, attempt.number]);
  return createHash('sha256').update(parts).digest('hex').slice(0, 32);
}

/** In whose name the work is handed over. */
export function askerOf(parent: Employee, task: Task): string {
  const { origin } = task.cause;
  // A routine's reader may be a group, which the other employee would take for a stranger.
  return origin.kind === 'routine'
    ? (origin.owner ?? parent.config.manager)
    : task.requester.recipient.person;
}

export function channelIdsOf(config: EmployeeConfig, person: string): string[] {
  return identitiesOf(config, person).filter((identity) => identity.includes(':'));
}

/** The most that the other employee's task may do. `listedAs` is the asker's key in its `people`. */
export function originOf({ parent, task }: Delegation, listedAs: string | undefined): Origin {
  const { origin } = task.cause;
  const asker = askerOf(parent, task);
  return {
    kind: 'delegation',
    employee: parent.id,
    person: listedAs ?? channelIdsOf(parent.config, asker)[0] ?? `employee:${parent.id}:${asker}`,
    level: task.level,
    writes: task.writes,
    depth: (origin.kind === 'delegation' ? origin.depth : 0) + 1,
  };
}

/** The attempt's contract, as a task for one of the other employee's executors. */
export function childTaskOf(
  delegation: Delegation,
  executor: { name: string; operations: string[] },
): ActionOf<'CREATE_TASK'> {
  const { parent, task, attempt } = delegation;
  const contract = contractFor(parent, task, attempt);
  const { constraints, notes, attachments, memories, dependencies } = contract.input_context;
  const background = [
    ...(contract.user_goal === contract.delegated_goal ? [] : [contract.user_goal]),
    ...memories,
    ...dependencies.map(({ title, summary, artifacts }) =>
      clip([`${title}: ${summary}`, ...artifacts].join('\n'), ATTACHMENT_CHARACTERS),
    ),
  ];
  return {
    type: 'CREATE_TASK',
    taskId: childIdOf(delegation),
    title: task.title,
    goal: contract.delegated_goal,
    taskType: contract.task_type,
    executor: executor.name,
    // A name that the other employee has not declared would count as a write at L3.
    operations: contract.allowed_actions.filter((name) => executor.operations.includes(name)),
    rollback: contract.rollback_hint ?? undefined,
    definitionOfDone: contract.definition_of_done ?? undefined,
    briefing: {
      constraints: [...constraints, ...notes],
      attachments: [...attachments, ...background],
      files: task.briefing?.files,
      memoryIds: [],
      approvalContext: task.briefing?.approvalContext,
    },
  };
}
