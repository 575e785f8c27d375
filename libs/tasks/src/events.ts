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
  /** A model's answer to the request. Everything else is worked out from the state. */
  answer: freeText.optional(),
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
    /** The earlier task whose coding agent's session and tree it goes on with. */
    sessionId: id.optional(),
    /** An L3 task that has none asks for it when its turn comes. */
    approvalId: id.optional(),
    /** The commitment to report on it. A subtask, a delegation and a quiet look have none. */
    commitmentId: id.optional(),
    /** Nobody asked for it, so it is spoken of only if it finds something useful. */
    quiet: z.literal(true).optional(),
    /** Its words may have come from outside text. */
    outsideText: z.literal(true).optional(),
    /** A model gets a turn when its steps end. */
    isReviewed: z.literal(true).optional(),
    /** The people and destinations that were to hear of its result, before anything was read. */
    reportTo: z.array(z.string()).optional(),
    /** As in the message that asked for it. */
    viaToken: z.literal(true).optional(),
    /** It is the work that its parent had done by itself, and takes over that work's attempts. */
    isSplitOff: z.literal(true).optional(),
    /** For a step that a review added: the failed one whose place it takes, and what the request had left. */
    replaces: id.optional(),
    budget: Spend.partial().optional(),
    dueBy: instant.optional(),
  }),
  /** A step that has not started now waits for these. */
  'task.reordered': writtenBy('coordinator', { taskId: id, dependsOn: z.array(id) }),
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

  /** An input to the loop. What depends on the steps that have `ended` waits for its decision. */
  'review.requested': writtenBy('coordinator', {
    taskId: id,
    ended: z.array(id),
    /** When the conclusion goes out regardless, if that is all that is left. */
    until: instant.optional(),
  }),
  'review.ended': writtenBy('coordinator', {
    taskId: id,
    /** One that has `lapsed` had nothing from a model. */
    outcome: z.enum(['went_on', 'replanned', 'asked', 'lapsed']),
    /** The steps whose results it has had. */
    seen: z.array(id),
    /** No other follows, unless a step is added. */
    isLast: z.boolean(),
    /** Steps wait this long for the requester's yes to a change of plan. */
    awaitsYesUntil: instant.optional(),
    answer: freeText.optional(),
    /** The question for a yes, which follows the conclusion. */
    offer: freeText.optional(),
    lessons: z.array(freeText),
    /** The people and destinations that it wrote to. */
    told: z.array(z.string()),
  }),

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
