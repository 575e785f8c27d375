import { randomUUID } from 'node:crypto';
import { CHANNEL_NAMES } from '@onduty/config';
import { externalId } from '@onduty/conversations';
import { Level, type ActionOf } from '@onduty/kernel';
import { Problem } from '@onduty/service';
import { chooseExecutor, executorsAllowed, TaskType, type Subtask } from '@onduty/tasks';
import { z } from 'zod';
import { words } from './fields.js';
import type { ActionInput } from './requests.js';

const TITLE_CHARACTERS = 200;
const MAX_BODY_BYTES = 128 * 1024;

export const passage = z.string().trim().min(1).max(8000);
const name = z.string().min(1).max(200);

const WORK = {
  title: z.string().trim().min(1).max(TITLE_CHARACTERS).optional(),
  assigned_to: name
    .optional()
    .describe('By default, the executor whose keywords the goal has, or the only one'),
  operations: z.array(name).max(50).optional(),
  autonomy_level: Level.optional().describe('It can only raise the level that the policy gives'),
  rollback: passage.optional(),
  definition_of_done: passage.optional(),
};

const SubtaskBody = z.strictObject({
  key: name.optional().describe('What later subtasks call it in `depends_on`'),
  goal: passage,
  ...WORK,
  depends_on: z.array(name).max(12).default([]),
});
type SubtaskBody = z.infer<typeof SubtaskBody>;

export const TaskBody = z
  .strictObject({
    user_goal: passage,
    task_id: z
      .string()
      .regex(/^[A-Za-z0-9][\w.:-]{0,99}$/, 'expected up to 100 of A-Z, a-z, 0-9 and "_.:-"')
      .optional()
      .describe('Sending the same one again starts nothing new'),
    trace_id: z
      .string()
      .regex(/^(?!0+$)[0-9a-f]{32}$/, 'expected a W3C trace id: 32 of 0-9 and a-f')
      .optional(),
    task_type: TaskType.optional(),
    ...WORK,
    constraints: z.array(words).max(20).default([]),
    attachments: z.array(passage).max(20).default([]).describe('Texts, or addresses'),
    memory_refs: z.array(name).max(20).default([]).describe('Ids of memories'),
    channel: z
      .strictObject({
        channel: z.enum([...CHANNEL_NAMES, 'robot', 'local']).default('webhook'),
        conversation: externalId,
        thread: externalId.optional(),
        group: z.boolean().default(false),
      })
      .optional()
      .describe("Where the conclusion goes. By default, the caller's direct conversation"),
    approval_context: words.optional().describe('Shown to an approver. It approves nothing'),
    subtasks: z.array(SubtaskBody).min(1).max(12).optional(),
  })
  .meta({ id: 'NewTask' });
export type TaskBody = z.infer<typeof TaskBody>;

export function createTaskOf(
  body: TaskBody,
  taskId: string,
  draft: ActionInput,
): ActionOf<'CREATE_TASK'> {
  const { mask } = draft;
  check(body, draft);
  return {
    type: 'CREATE_TASK',
    ...workOf({ ...body, goal: body.user_goal }, taskId, draft),
    taskType: body.task_type,
    executor: body.subtasks ? undefined : executorFor(body.assigned_to, body.user_goal, draft),
    subtasks: body.subtasks && subtasksOf(body.subtasks, draft),
    briefing: {
      constraints: body.constraints.map(mask),
      attachments: body.attachments.map(mask),
      memoryIds: body.memory_refs.map(mask),
      approvalContext: body.approval_context && mask(body.approval_context),
    },
    replyTo: body.channel,
  };
}

function check(body: TaskBody, { state, mask }: ActionInput): void {
  const { task_id, subtasks, channel, constraints, attachments, approval_context } = body;
  // Each subtask is stored with its own copy of what came with the request.
  const briefing = [constraints, attachments, approval_context];
  const stored = JSON.stringify([body, subtasks?.map(() => briefing)]);
  if (Buffer.byteLength(stored) > MAX_BODY_BYTES) {
    const limit = `A task may take ${MAX_BODY_BYTES / 1024} KiB`;
    throw new Problem(413, `${limit}, with constraints and attachments counted for each subtask`);
  }
  if (task_id !== undefined && mask(task_id) !== task_id) {
    throw new Problem(422, 'task_id: looks like a secret, and so cannot be stored');
  }
  const misplaced = (['assigned_to', 'operations', 'rollback'] as const).find((key) => body[key]);
  if (subtasks && misplaced)
    throw new Problem(422, `${misplaced}: belongs in each of the subtasks`);
  if (channel?.channel === 'webhook' && !state.config.channels.webhook) {
    throw new Problem(422, `channel: "${state.id}" has no webhook channel`);
  }
}

function workOf(work: Omit<SubtaskBody, 'depends_on'>, taskId: string, { mask }: ActionInput) {
  const goal = mask(work.goal);
  return {
    taskId,
    title: work.title ? mask(work.title) : Array.from(goal).slice(0, TITLE_CHARACTERS).join(''),
    goal,
    operations: work.operations?.map(mask),
    level: work.autonomy_level,
    rollback: work.rollback && mask(work.rollback),
    definitionOfDone: work.definition_of_done && mask(work.definition_of_done),
  };
}

function executorFor(
  named: string | undefined,
  goal: string,
  { state, mask }: ActionInput,
): string {
  const executor = named === undefined ? chooseExecutor(state.config, goal) : mask(named);
  if (executor !== undefined) return executor;
  const names = executorsAllowed(state.config).map(([key]) => key);
  if (names.length === 0) throw new Problem(422, `"${state.id}" has no executor to give work to`);
  const choices = `Name one of: ${names.join(', ')}`;
  throw new Problem(422, `assigned_to: no one executor's keywords match the goal. ${choices}`);
}

function subtasksOf(bodies: SubtaskBody[], draft: ActionInput): Subtask[] {
  const earlier = new Map<string, string>();
  return bodies.map((body, index) => {
    const dependsOn = body.depends_on.map((key) => {
      const taskId = earlier.get(key);
      if (taskId !== undefined) return taskId;
      throw new Problem(
        422,
        `subtasks.${index}.depends_on: no earlier subtask has the key "${key}"`,
      );
    });
    const work = workOf(body, randomUUID(), draft);
    if (body.key !== undefined) {
      if (earlier.has(body.key)) throw new Problem(422, `subtasks.${index}.key: is used twice`);
      earlier.set(body.key, work.taskId);
    }
    return { ...work, executor: executorFor(body.assigned_to, body.goal, draft), dependsOn };
  });
}
