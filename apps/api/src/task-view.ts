import {
  Briefing,
  ChannelName,
  Conclusion,
  instant,
  Level,
  Spend,
  TaskStatus,
  TaskType,
  WorkResult,
} from '@onduty/events';
import type { TaskRow, TaskWithSubtasks } from '@onduty/projections';
import { z } from 'zod';
import { personId } from './fields.js';

const Move = z.object({
  status: TaskStatus,
  agent: z.string().describe('Who is responsible for it from here'),
  reason: z.string(),
  nextStep: z.string(),
  at: instant,
  eventId: z.string(),
});

const Attempt = z.object({
  number: z.int(),
  rollback: z.boolean().describe('It was to undo the work'),
  pool: z.string().nullable().describe('None for a colleague or another employee'),
  worker: z.string().nullable(),
  offeredAt: instant,
  startedAt: instant.nullable(),
  endedAt: instant.nullable(),
  progress: z.string().nullable().describe('The last that it said of its progress'),
  spent: Spend,
  result: WorkResult.omit({ checkpointRef: true })
    .nullable()
    .describe('None while it runs, or if it was called off'),
});

const Subtask = z
  .object({
    task_id: z.string().describe('The same as `id`'),
    trace_id: z.string().describe('The same as `traceId`'),
    user_goal: z.string().describe('The same as `goal`'),
    autonomy_level: Level.describe('The same as `level`'),
    task_type: TaskType.describe('The same as `taskType`'),
    id: z.string(),
    title: z.string(),
    goal: z.string(),
    status: TaskStatus,
    taskType: TaskType,
    executor: z.string().nullable().describe('None for a project, whose subtasks do the work'),
    operations: z.array(z.string()).describe('Those that the validator granted'),
    level: Level,
    rollback: z.string().nullable(),
    definitionOfDone: z.string().nullable(),
    briefing: Briefing.nullable(),
    requester: personId,
    channel: ChannelName,
    conversation: z.string(),
    parentId: z.string().nullable(),
    dependsOn: z.array(z.string()),
    approvalId: z.string().nullable().describe('The latest approval that it needed'),
    commitmentId: z.string().nullable().describe('The commitment to report on it'),
    moves: z.array(Move).describe('Every change of status, oldest first'),
    attempts: z.array(Attempt),
    traceId: z.string(),
    createdAt: instant,
    updatedAt: instant,
  })
  .meta({ id: 'Subtask' });

export const Task = Subtask.extend({
  subtasks: z.array(Subtask),
  conclusion: Conclusion.nullable().describe('Once it has ended. A subtask has none'),
}).meta({ id: 'Task' });
export type Task = z.infer<typeof Task>;

export function taskView(row: TaskWithSubtasks): Task {
  return Task.parse({ ...withContractNames(row), subtasks: row.subtasks.map(withContractNames) });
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
