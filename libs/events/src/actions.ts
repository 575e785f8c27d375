import { Recurrence } from '@onduty/time';
import { z } from 'zod';
import { freeText, id, instant } from './fields.js';

/** "Until I confirm". Without `everyMs` the pace is the employee's own choice. */
export const Chase = z.object({ everyMs: z.int().min(1000).optional() });
export type Chase = z.infer<typeof Chase>;

export const CommitmentChange = z.discriminatedUnion('kind', [
  /** Replaces the whole schedule: without `recurrence`, it no longer repeats. */
  z.object({
    kind: z.literal('move'),
    dueAt: instant,
    recurrence: Recurrence.optional(),
    chase: Chase.optional(),
  }),
  /** Says it again later. A repeating reminder keeps its schedule. */
  z.object({ kind: z.literal('snooze'), until: instant, chase: Chase.optional() }),
  z.object({ kind: z.literal('chase'), chase: Chase }),
  /** Ends a single reminder, or the latest occurrence of a repeating one. */
  z.object({ kind: z.literal('acknowledge') }),
  z.object({ kind: z.literal('cancel') }),
]);
export type CommitmentChange = z.infer<typeof CommitmentChange>;

/** Everything that a decision can propose. */
export const Action = z.discriminatedUnion('type', [
  z.object({ type: z.literal('SEND_MESSAGE'), content: freeText }),
  z.object({
    type: z.literal('CREATE_COMMITMENT'),
    commitmentId: id,
    /** Empty for a bare alarm. */
    description: freeText,
    dueAt: instant,
    recurrence: Recurrence.optional(),
    chase: Chase.optional(),
    sourceEventId: id,
  }),
  z.object({ type: z.literal('UPDATE_COMMITMENT'), commitmentId: id, change: CommitmentChange }),
  /** Does what a fired timer was set for. */
  z.object({ type: z.literal('FOLLOW_UP'), timerId: id }),
]);
export type Action = z.infer<typeof Action>;
export type ActionOf<Type extends Action['type']> = Extract<Action, { type: Type }>;

export const DecisionKind = z.enum(['REPLY', 'SCHEDULE_FOLLOWUP', 'ASK_HUMAN', 'IGNORE']);
export type DecisionKind = z.infer<typeof DecisionKind>;
