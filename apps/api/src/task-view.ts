import { Level, type EmployeeConfig } from '@onduty/kernel';
import { isStranger } from '@onduty/people';
import { AttemptRecord, TaskRow, type TaskWithSubtasks } from '@onduty/projections';
import { Conclusion, TaskType, WorkResult } from '@onduty/tasks';
import { z } from 'zod';
import { unverified } from './fields.js';

const AttemptView = AttemptRecord.extend({
  result: WorkResult.omit({ checkpointRef: true })
    .nullable()
    .describe('None while it runs, or if it was called off'),
});

const Subtask = TaskRow.omit({ conclusion: true })
  .extend({
    task_id: z.string().describe('The same as `id`'),
    trace_id: z.string().describe('The same as `traceId`'),
    user_goal: z.string().describe('The same as `goal`'),
    autonomy_level: Level.describe('The same as `level`'),
    task_type: TaskType.describe('The same as `taskType`'),
    attempts: z.array(AttemptView),
  })
  .meta({ id: 'Subtask' });

export const Task = Subtask.extend({
  unverified,
  subtasks: z.array(Subtask),
  conclusion: Conclusion.nullable().describe('Once it has ended. A subtask has none'),
}).meta({ id: 'Task' });
export type Task = z.infer<typeof Task>;

export function taskView(row: TaskWithSubtasks, config: EmployeeConfig) {
  return {
    ...withContractNames(row),
    unverified: isStranger(config, row.requester),
    subtasks: row.subtasks.map(withContractNames),
  };
}

function withContractNames(row: TaskRow) {
  return {
    ...row,
    task_id: row.id,
    trace_id: row.traceId,
    user_goal: row.goal,
    autonomy_level: row.level,
    task_type: row.taskType,
  };
}

export function hasArtifact(task: TaskWithSubtasks, ref: string): boolean {
  return [task, ...task.subtasks]
    .flatMap(({ attempts }) => attempts)
    .some(({ result }) => result?.artifacts.some((artifact) => artifact.ref === ref));
}
