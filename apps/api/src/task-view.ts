import { Level, type EmployeeConfig } from '@onduty/kernel';
import { isStranger, maySee } from '@onduty/people';
import { AttemptRecord, findTask, TaskRow, type TaskWithSubtasks } from '@onduty/projections';
import { Problem } from '@onduty/service';
import { Conclusion, TaskType, WorkResult } from '@onduty/tasks';
import { z } from 'zod';
import type { RequestContext } from './context.js';
import { unverified } from './fields.js';
import type { Reads } from './reads.js';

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

/** Somebody else's task is refused as one that does not exist. */
export async function visibleTask(
  reads: Reads,
  { employee, caller }: RequestContext,
  id: string,
): Promise<TaskWithSubtasks> {
  const row = await reads.about(employee, findTask(employee, id));
  if (row && maySee(caller, [row.requester])) return row;
  throw new Problem(404, `"${employee}" has no task "${id}"`);
}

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
