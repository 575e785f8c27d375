import {
  EmployeeId,
  freeText,
  id,
  instant,
  Language,
  Level,
  ModelConfig,
  Operation,
  Runner,
  Sandbox,
  Spend,
  ToolCall,
  Verification,
} from '@onduty/kernel';
import { z } from 'zod';
import { TaskType } from './work.js';

/** What an executor is told: the public contract, as a `command` reads it on standard input. */
export const Contract = z.object({
  task_id: id,
  trace_id: z.string(),
  task_type: TaskType,
  autonomy_level: Level,
  user_goal: z.string(),
  delegated_goal: z.string(),
  definition_of_done: z.string().nullable(),
  input_context: z.object({
    attempt: z.int().positive(),
    /** This attempt is to undo the work, by the plan in `rollback_hint`. */
    rollback: z.boolean(),
    /** Absent when no person asked. The `name` says so if it is unverified. */
    requester: z.object({ id, name: z.string(), member: z.boolean() }).optional(),
    constraints: z.array(z.string()),
    attachments: z.array(z.string()),
    /** What people sent with the request. The worker gives each its `path`, or else its `problem`. */
    files: z
      .array(
        z.object({
          name: z.string(),
          media_type: z.string().optional(),
          path: z.string().optional(),
          problem: z.string().optional(),
        }),
      )
      .optional(),
    memories: z.array(z.string()),
    /** What the person has added or answered since, and why an earlier try fell short. */
    notes: z.array(z.string()),
    /** The results of the subtasks that this one depends on. */
    dependencies: z.array(
      z.object({ title: z.string(), summary: z.string(), artifacts: z.array(z.string()) }),
    ),
  }),
  allowed_actions: z.array(z.string()),
  deadline_or_sla: instant,
  rollback_hint: z.string().nullable(),
  reply_format: z.string(),
});
export type Contract = z.infer<typeof Contract>;

/** What an approver said to one call that a coding agent wanted to make. */
export const CallAnswer = z.object({
  approvalId: id,
  call: ToolCall,
  answer: z.enum(['once', 'for_task', 'refused']),
  comment: z.string().optional(),
});
export type CallAnswer = z.infer<typeof CallAnswer>;

/** A coding agent's conversation and tree, which outlive its attempts and even its task. */
const AgentSession = z.object({
  /** That of its first task. */
  id,
  /** Some worker has its folder, so another must not start it afresh. */
  hasBegun: z.boolean(),
  /** The requester's. */
  language: Language,
  /** Oldest first. The folder's own record says which have been used. */
  answers: z.array(CallAnswer),
});

/** All that a worker gets for one attempt. */
export const Assignment = z.object({
  employee: EmployeeId,
  contract: Contract,
  runner: Runner,
  /** All that the executor declares. Only those in `contract.allowed_actions` are granted. */
  operations: z.record(z.string(), Operation),
  /** Whether the task may change anything. */
  writes: z.boolean(),
  model: ModelConfig.optional(),
  verify: Verification.optional(),
  sandbox: Sandbox.optional(),
  /** What this attempt may spend. */
  allowance: Spend.partial(),
  /** What an earlier attempt left in order to be resumed. */
  checkpoint: z.string().optional(),
  /** The call on which the last attempt was suspended, now approved. */
  approvedCall: ToolCall.optional(),
  session: AgentSession.optional(),
});
export type Assignment = z.infer<typeof Assignment>;

const line = freeText.max(2000);

/** `text` is the artifact, or its beginning when the whole is in the object store under `ref`. */
export const Artifact = z.object({
  name: freeText.max(200),
  text: line,
  ref: id.optional(),
  /** It is a file, which goes to the chat. `text` is empty unless it is text. */
  file: z.object({ mediaType: z.string(), size: z.int() }).optional(),
});
export type Artifact = z.infer<typeof Artifact>;

/** What an attempt came to, as the log holds it. */
export const WorkResult = z.object({
  /** `suspended` waits for an approval of `call`. `unknown` was cut off in the middle of a write. */
  status: z.enum(['completed', 'blocked', 'failed', 'suspended', 'unknown']),
  /** For `blocked`, the question. */
  summary: freeText.max(8000),
  artifacts: z.array(Artifact).max(20).default([]),
  risks: z.array(line).max(20).default([]),
  nextAction: line.optional(),
  /** False for a failure that says why, which another try would only repeat. */
  retryable: z.boolean().optional(),
  /** Short answers by name, such as `ready_to_ship: no`. Subtasks that differ on one disagree. */
  findings: z
    .array(z.object({ name: freeText.max(100), value: freeText.max(200) }))
    .max(20)
    .default([]),
  /** The check against the definition of done, if one is configured. */
  check: z.object({ passed: z.boolean(), by: z.enum(['command', 'model']), note: line }).optional(),
  call: ToolCall.optional(),
  /** The object that holds the checkpoint. */
  checkpointRef: id.optional(),
});
export type WorkResult = z.infer<typeof WorkResult>;

/** What an executor hands its worker. The coordinator moves the large parts to the object store. */
export const Delivered = WorkResult.omit({ checkpointRef: true }).extend({
  artifacts: z
    .array(
      z.object({
        name: z.string().max(200),
        text: z.string(),
        /** `data` is in base64. */
        file: z.object({ mediaType: z.string().max(200), data: z.string() }).optional(),
      }),
    )
    .max(20)
    .default([]),
  checkpoint: z.string().optional(),
  spent: Spend,
});
export type Delivered = z.infer<typeof Delivered>;

/** An attempt that has not been heard of for this long is lost. */
export const ATTEMPT_LEASE_MS = 20_000;
