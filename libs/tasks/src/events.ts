import { freeText, id, instant, Level, Party, Spend, writtenBy } from '@onduty/kernel';
import { z } from 'zod';
import { Artifact, WorkResult } from './contract.js';
import { Briefing, TaskType } from './work.js';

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

/** The one answer to a request, whole. Chat gets it shorter. */
export const Conclusion = z.object({
  status: z.enum(['completed', 'partial', 'failed', 'rolled_back', 'cancelled']),
  owner_agent: z.string(),
  route_summary: freeText,
  result_summary: freeText,
  artifacts: z.array(Artifact),
  risk_and_followups: z.array(freeText),
  /** Some of the work was left undone for want of an approval. */
  approval_needed: z.boolean(),
});
export type Conclusion = z.infer<typeof Conclusion>;

const attempt = { taskId: id, attempt: z.int().positive() };

export const TASK_EVENTS = {
  /** It starts as `received`, with only the operations that the validator granted. */
  'task.created': writtenBy('coordinator', {
    taskId: id,
    title: freeText,
    goal: freeText,
    taskType: TaskType,
    /** Absent for a project, whose subtasks do the work. */
    executor: z.string().optional(),
    operations: z.array(z.string()),
    level: Level,
    writes: z.boolean(),
    rollback: freeText.optional(),
    definitionOfDone: freeText.optional(),
    briefing: Briefing.optional(),
    /** Who asked, and where the result goes. */
    requester: Party,
    /** The project that it is a subtask of. */
    parentId: id.optional(),
    dependsOn: z.array(id).default([]),
    /** An L3 task that has none asks for it when its turn comes. */
    approvalId: id.optional(),
    /** The commitment to report on it. A subtask, a delegation and a quiet look have none. */
    commitmentId: id.optional(),
    /** Nobody asked for it, so it is spoken of only if it finds something useful. */
    quiet: z.literal(true).optional(),
    /** Its words may have come from outside text. */
    outsideText: z.literal(true).optional(),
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
  /** For the executor: a steer, an answer, or why a try fell short. */
  'task.noted': writtenBy('coordinator', {
    taskId: id,
    note: freeText,
    /** It comes from someone who cannot approve the task, whose approval it therefore undoes. */
    unapproved: z.literal(true).optional(),
  }),
  /** The person has been reminded of its question, which happens once. */
  'task.nudged': writtenBy('coordinator', { taskId: id }),
  'task.concluded': writtenBy('coordinator', { taskId: id, conclusion: Conclusion }),

  /** It waits for a worker, with its allowance reserved. */
  'attempt.offered': writtenBy('coordinator', {
    ...attempt,
    /** Absent for a person or another employee. */
    pool: z.string().optional(),
    /** The employee's date, against whose budget it counts. */
    day: z.iso.date(),
    rollback: z.boolean(),
    allowance: Spend.partial(),
    reserved: Spend,
    /** The stranger against whose part of the day it counts. */
    stranger: id.optional(),
    /** When the whole task ends, done or not. */
    taskDeadline: instant,
  }),
  /** The verdict on a claim. Only whoever has the secret behind the digest can report on it. */
  'attempt.started': writtenBy('coordinator', {
    ...attempt,
    reportId: id.optional(),
    worker: z.string(),
    secretDigest: z.string().optional(),
    deadline: instant,
    /** The commitment by which a colleague is asked and chased. */
    commitmentId: id.optional(),
  }),
  /** Without a result it was called off, and does not count as a try. */
  'attempt.ended': writtenBy('coordinator', {
    ...attempt,
    reportId: id.optional(),
    result: WorkResult.optional(),
  }),
  /** A claim that was refused, or a result that a newer attempt has superseded. */
  'report.declined': writtenBy('coordinator', { taskId: id, reportId: id, reason: z.string() }),

  // What workers say, written down for them by the coordinator that they asked. They are inputs.
  'work.claimed': writtenBy('workers', {
    ...attempt,
    pool: z.string(),
    worker: z.string(),
    secretDigest: z.string(),
  }),
  /** `spent` is the attempt's total so far. */
  'work.heard': writtenBy('workers', {
    ...attempt,
    progress: freeText.max(500).optional(),
    spent: Spend,
  }),
  'work.returned': writtenBy('workers', { ...attempt, result: WorkResult, spent: Spend }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof TASK_EVENTS> {}
}
