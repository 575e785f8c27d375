import { z } from 'zod';
import { Action, DecisionKind } from './actions.js';
import { Outcome } from './catalogue/turns.js';
import { instant } from './fields.js';

/** The request-reply subject on which the loop takes a `message.received` that is not in the log. */
export const REHEARSE_SUBJECT = 'onduty.rehearse';

export const Rehearsal = z
  .object({
    intent: z.string(),
    dueAt: instant.nullable().describe('When the first reminder that it would set is due'),
    decision: DecisionKind,
    verdict: Outcome,
    rule: z.string().describe('The rule behind the verdict'),
    actions: z.array(Action),
  })
  .meta({ id: 'Rehearsal' });
export type Rehearsal = z.infer<typeof Rehearsal>;
