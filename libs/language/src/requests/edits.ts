import { freeText, instant } from '@onduty/kernel';
import { z } from 'zod';

/** "Until I confirm". Without `everyMs` the pace is the employee's own choice. */
export const Chase = z.object({ everyMs: z.int().min(1000).optional() });
export type Chase = z.infer<typeof Chase>;

/** The most reminders that one list numbers, and so the most that a dialogue refers to. */
export const MAX_LISTED = 20;

/** A time in the person's words. It is parsed again when needed, so the grammar is free to change. */
export const SaidTime = z.object({ text: freeText, saidAt: instant });
export type SaidTime = z.infer<typeof SaidTime>;

/** Of a repeat: the one at that time, the `next`, or else the one at hand. */
export const Occurrence = z.object({
  time: SaidTime.optional(),
  /** Only the day of `time` counts. */
  byDay: z.literal(true).optional(),
  at: instant.optional(),
  next: z.literal(true).optional(),
});
export type Occurrence = z.infer<typeof Occurrence>;

/** What is to be done to a reminder, once it is known which and when. */
export const Edit = z.discriminatedUnion('verb', [
  z.object({ verb: z.literal('cancel') }),
  z.object({ verb: z.literal('acknowledge') }),
  z.object({ verb: z.literal('chase'), chase: Chase }),
  z.object({ verb: z.literal('snooze'), time: SaidTime.optional() }),
  z.object({
    verb: z.literal('move'),
    time: SaidTime.optional(),
    occurrence: Occurrence.optional(),
  }),
  z.object({ verb: z.literal('shift'), byMs: z.int(), occurrence: Occurrence.optional() }),
  z.object({ verb: z.literal('skip'), occurrence: Occurrence }),
  z.object({ verb: z.literal('reword'), description: freeText }),
]);
export type Edit = z.infer<typeof Edit>;
