import {
  clockOf,
  firstThatFit,
  RESULT_CHARACTERS,
  type Employee,
  type OwnRecord,
  type RecordsOf,
} from '@onduty/kernel';
import { attribution, scopeOfParty } from '@onduty/people';
import { clip } from '@onduty/text';
import { tasksNamed, type Task } from './state.js';
import { hasOutsideTitle } from './visibility.js';

const SUMMARY_CHARACTERS = RESULT_CHARACTERS / 2;
const LIST_CHARACTERS = RESULT_CHARACTERS / 6;

/** The open ones first, and then the newest. */
export const taskRecords: RecordsOf = (state, { zone }) => {
  const { all, open } = state.tasks;
  return [...all.values()]
    .reverse()
    .sort((one, other) => Number(open.has(other)) - Number(open.has(one)))
    .map((task) => recordOf(state, task, zone));
};

function recordOf(state: Employee, task: Task, zone: string): OwnRecord {
  const { taskId: id, requester } = task;
  const outline = () => ({
    asked_by: attribution(state.config, { person: requester.recipient.person }),
    asked_at: clockOf(task.createdAt, zone),
    executor: task.executor,
    operations: task.operations,
    status: task.status,
    since: clockOf(task.movedAt, zone),
  });
  return {
    id,
    scope: scopeOfParty(requester),
    author: requester.recipient.person,
    isOutsideText: hasOutsideTitle(task),
    summary: () => ({ title: task.title, part_of: task.parentId, ...outline() }),
    output: () => outputOf(state, task),
    outline: task.parentId === undefined ? outline : undefined,
  };
}

function outputOf({ tasks }: Employee, { attempt, childIds, conclusion, reason }: Task) {
  const result = attempt?.result;
  const artifacts = conclusion?.artifacts ?? result?.artifacts ?? [];
  const subtasks = tasksNamed(tasks, childIds);
  return {
    result: clip(result?.summary ?? conclusion?.result_summary ?? reason, SUMMARY_CHARACTERS),
    progress: result ? undefined : attempt?.progress.map(({ text }) => text),
    risks: firstThatFit(conclusion?.risk_and_followups ?? result?.risks ?? [], LIST_CHARACTERS),
    subtasks: subtasks.map(({ taskId: id, executor, status }) => ({ id, executor, status })),
    artifacts: artifacts.map(({ name, text }) => ({
      name,
      begins: clip(text, Math.floor(LIST_CHARACTERS / artifacts.length)),
    })),
  };
}
