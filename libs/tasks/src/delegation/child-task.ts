import { createHash } from 'node:crypto';
import {
  entryOf,
  type ActionOf,
  type Employee,
  type EmployeeConfig,
  type Origin,
} from '@onduty/kernel';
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

/** The same in every process, so that handing it over twice cannot make two tasks. */
export function childIdOf({ parent, task, attempt }: Delegation): string {
  const parts = JSON.stringify([parent.id, task.taskId, attempt.number]);
  return createHash('sha256').update(parts).digest('hex').slice(0, 32);
}

/** The most that the other employee's task may do. */
export function originOf({ parent, task }: Delegation, other: Employee): Origin {
  const { origin } = task.cause;
  // A routine's reader may be a group, which the other employee would take for a stranger.
  const asker =
    origin.kind === 'routine'
      ? (origin.owner ?? parent.config.manager)
      : task.requester.recipient.person;
  return {
    kind: 'delegation',
    employee: parent.id,
    person: asKnownTo(other.config, parent, asker),
    level: task.level,
    writes: task.writes,
    depth: (origin.kind === 'delegation' ? origin.depth : 0) + 1,
  };
}

/** By channel id alone, since two employees may use one key for different people. */
function asKnownTo(other: EmployeeConfig, parent: Employee, person: string): string {
  const ids = channelIdsOf(parent.config, person);
  const listed = Object.keys(other.people).find((key) =>
    channelIdsOf(other, key).some((id) => ids.includes(id)),
  );
  return listed ?? ids[0] ?? `employee:${parent.id}:${person}`;
}

function channelIdsOf(config: EmployeeConfig, person: string): string[] {
  return identitiesOf(config, person).filter((identity) => identity.includes(':'));
}

/** The attempt's contract, as a task for one of the other employee's executors. */
export function childTaskOf(
  delegation: Delegation,
  other: Employee,
  executor: string,
): ActionOf<'CREATE_TASK'> {
  const { parent, task, attempt } = delegation;
  const contract = contractFor(parent, task, attempt);
  const { constraints, notes, attachments, memories, dependencies } = contract.input_context;
  const declared = entryOf(other.config.executors, executor)?.operations ?? {};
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
    executor,
    // A name that the other employee has not declared would count as a write at L3.
    operations: contract.allowed_actions.filter((name) => entryOf(declared, name)),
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
