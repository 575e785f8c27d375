import { SharedFile } from '@onduty/attachments';
import { freeText, id, Level } from '@onduty/kernel';
import { z } from 'zod';

export const MAX_SUBTASKS = 12;

export const TaskType = z.enum(['Q', 'A', 'P', 'S']);
export type TaskType = z.infer<typeof TaskType>;

/** What came with a request, besides its goal. */
export const Briefing = z.object({
  constraints: z.array(freeText).default([]),
  attachments: z.array(freeText).default([]),
  files: z.array(SharedFile).optional(),
  memoryIds: z.array(id).default([]),
  /** Shown to whoever is asked to approve it. It approves nothing. */
  approvalContext: freeText.optional(),
});
export type Briefing = z.infer<typeof Briefing>;

export const Work = z.object({
  taskId: id,
  title: freeText,
  /** What the executor is to do, where that is more than the title. */
  goal: freeText.optional(),
  /** Absent, the executor's only operation, or else those that only read. */
  operations: z.array(z.string()).optional(),
  /** It can only raise the level that the policy gives. */
  level: Level.optional(),
  rollback: freeText.optional(),
  definitionOfDone: freeText.optional(),
  /** For work that joins a request: the failed step whose place it takes. */
  replaces: id.optional(),
});

/** `dependsOn` may name only subtasks that come before it, so there is no cycle. */
export const Subtask = Work.extend({ executor: z.string(), dependsOn: z.array(id).default([]) });
export type Subtask = z.infer<typeof Subtask>;
