import { EmployeeId, Spend } from '@onduty/kernel';
import { Assignment, Delivered } from '@onduty/tasks';
import { z } from 'zod';

/** Says only where there may be work. The claim decides. */
export const Hint = z.object({
  employee: EmployeeId,
  taskId: z.string().min(1).max(200),
  attempt: z.int().positive(),
});
export type Hint = z.infer<typeof Hint>;

/** The worker makes the secret, so it can repeat a claim whose answer was lost. */
export const Ticket = Hint.extend({ secret: z.string().min(32).max(200) });
export type Ticket = z.infer<typeof Ticket>;

export const Claim = Ticket.extend({ worker: z.string().min(1).max(100) });
export type Claim = z.infer<typeof Claim>;

/** `spent` is the attempt's total so far. */
export const Heartbeat = Ticket.extend({ progress: z.string().optional(), spent: Spend });
export type Heartbeat = z.infer<typeof Heartbeat>;

/** A part of one of the contract's `files`. The worker knows how much fits in a message. */
export const FileRequest = Ticket.extend({
  index: z.int().nonnegative(),
  offset: z.int().nonnegative(),
  length: z.int().positive(),
});
export type FileRequest = z.infer<typeof FileRequest>;

export const Return = Ticket.extend({ delivered: Delivered });
export type Return = z.infer<typeof Return>;

/** It is final. A request that may be tried again gets an error, or no answer. */
export const Refusal = z.object({ refused: z.string() });
export type Refusal = z.infer<typeof Refusal>;

export const ClaimAnswer = z.union([Refusal, z.object({ assignment: Assignment })]);
export type ClaimAnswer = z.infer<typeof ClaimAnswer>;

/** `data` is the part, in base64, and `size` that of the whole. */
export const FileAnswer = z.union([Refusal, z.object({ data: z.string(), size: z.int() })]);
export type FileAnswer = z.infer<typeof FileAnswer>;

/** A refusal means stop. `nudges` are all so far, and `noted` says that the beat is in the log. */
export const HeartbeatAnswer = z.union([
  Refusal,
  z.object({ nudges: z.array(z.string()), noted: z.boolean() }),
]);
export type HeartbeatAnswer = z.infer<typeof HeartbeatAnswer>;

export const ReturnAnswer = z.union([Refusal, z.object({ recorded: z.literal(true) })]);
export type ReturnAnswer = z.infer<typeof ReturnAnswer>;

/** The coordinator gives up on a request after this long, and the worker asks again. */
export const ANSWER_WITHIN_MS = 4000;
/** A file may have to come from its platform first. */
export const FILE_WITHIN_MS = 60_000;
