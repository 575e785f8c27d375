import {
  freeText,
  id,
  instant,
  Party,
  Policy,
  PolicyChange,
  ToolCall,
  writtenBy,
  type Approvable,
  type EventData,
} from '@onduty/kernel';
import { z } from 'zod';

/** `returned` is sent back with a comment. `void` outlived the policy that it was bound to. */
export const ApprovalEnd = z.enum(['approved', 'rejected', 'returned', 'expired', 'void']);
export type ApprovalEnd = z.infer<typeof ApprovalEnd>;

export const APPROVAL_STATUSES = ['pending', ...ApprovalEnd.options] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

/** The rule under which an edit of the policy in `employee.yaml` asks for approval. */
export const FILE_EDIT = 'file-edit';

/** Exactly what an approval lets happen. */
function subjectSchema<Action>(action: z.ZodType<Action>) {
  return z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('action'), action }),
    z.object({ kind: z.literal('policy'), policy: Policy, changes: z.array(PolicyChange) }),
    /** An L3 subtask whose turn has come, or with `call`, one call of a tool by a suspended task. */
    z.object({
      kind: z.literal('task'),
      taskId: id,
      call: ToolCall.optional(),
      /** The call may also be approved for the rest of its task. */
      isRepeatable: z.literal(true).optional(),
    }),
  ]);
}
export type ApprovalSubject = z.infer<ReturnType<typeof subjectSchema<Approvable>>>;

export function isRepeatable(subject: ApprovalSubject): boolean {
  return subject.kind === 'task' && subject.isRepeatable === true;
}

export function approvalEvents<Action>(approvable: z.ZodType<Action>) {
  return {
    /** The event's id is the approval's id. */
    'approval.requested': writtenBy('coordinator', {
      code: z.string(),
      subject: subjectSchema(approvable),
      /** The rule that asked for it. */
      rule: z.string(),
      /** Absent when it came from the administrator. */
      requester: Party.optional(),
      approvers: z.array(z.string()).min(1),
      policyVersion: z.int(),
      expiresAt: instant,
    }),
    'approval.settled': writtenBy('coordinator', {
      approvalId: id,
      status: ApprovalEnd,
      by: z.string().optional(),
      comment: freeText.optional(),
      /** Its task may make the same call again. */
      forTask: z.literal(true).optional(),
    }),
  } as const;
}

declare module '@onduty/kernel' {
  interface Events extends ReturnType<typeof approvalEvents<Approvable>> {}
}

export type ApprovalRequest = EventData<'approval.requested'>;
