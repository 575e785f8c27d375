import { z } from 'zod';
import { TaskType } from '../actions.js';
import { freeText, id, Party } from '../fields.js';
import { Level } from '../policy.js';
import { writtenBy } from './writers.js';

export const TaskStatus = z.enum([
  'received',
  'clarified',
  'planned',
  'dispatched',
  'supervising',
  'blocked',
  'need_confirmation',
  'completed',
  'rolled_back',
  'failed',
  'cancelled',
]);
export type TaskStatus = z.infer<typeof TaskStatus>;

export function hasEnded(status: TaskStatus): boolean {
  return ['completed', 'rolled_back', 'failed', 'cancelled'].includes(status);
}

export const TASK_EVENTS = {
  /** It starts as `received`, with only the operations that the validator granted. */
  'task.created': writtenBy('coordinator', {
    taskId: id,
    title: freeText,
    goal: freeText,
    taskType: TaskType,
    executor: z.string(),
    operations: z.array(z.string()),
    level: Level,
    writes: z.boolean(),
    rollback: freeText.optional(),
    definitionOfDone: freeText.optional(),
    /** Who asked, and where the result goes. */
    requester: Party,
    parentId: id.optional(),
    approvalId: id.optional(),
    /** The commitment to report on it. */
    commitmentId: id.optional(),
  }),
  'task.moved': writtenBy('coordinator', {
    taskId: id,
    status: TaskStatus,
    /** Who is responsible for it from here. */
    agent: z.string(),
    reason: freeText,
    /** As the person would see it. */
    nextStep: freeText,
  }),
  'task.reassigned': writtenBy('coordinator', { taskId: id, requester: Party }),
} as const;
