import { z } from 'zod';
import { Chase } from './actions.js';
import { freeText, id, instant } from './fields.js';

export const MAX_OPEN_QUESTIONS = 5;
/** The most reminders that one list numbers, and so the most that a dialogue refers to. */
export const MAX_LISTED = 20;

const commitments = z.array(id).max(MAX_LISTED);

/** A time in the person's words. It is parsed again when needed, so the grammar is free to change. */
export const SaidTime = z.object({ text: freeText, saidAt: instant });
export type SaidTime = z.infer<typeof SaidTime>;

/** What is to be done to a reminder, once it is known which and when. */
export const Edit = z.discriminatedUnion('verb', [
  z.object({ verb: z.literal('cancel') }),
  z.object({ verb: z.literal('acknowledge') }),
  z.object({ verb: z.literal('chase'), chase: Chase }),
  z.object({ verb: z.literal('snooze'), time: SaidTime.optional() }),
  z.object({ verb: z.literal('move'), time: SaidTime.optional() }),
  z.object({ verb: z.literal('shift'), byMs: z.int() }),
]);
export type Edit = z.infer<typeof Edit>;

export const Question = z.discriminatedUnion('kind', [
  /** A new reminder that still needs its time. */
  z.object({
    kind: z.literal('when'),
    askedAt: instant,
    description: freeText,
    /** What has been said of the time so far, oldest first. */
    times: z.array(SaidTime).max(3),
    chase: Chase.optional(),
    /** The keys of the people to be reminded, when that is not the speaker. */
    colleagues: z.array(z.string()).max(MAX_LISTED).optional(),
    sourceEventId: id,
  }),
  /** Reminders to be moved, to a time not yet known. */
  z.object({ kind: z.literal('move-to'), askedAt: instant, commitments }),
  z.object({ kind: z.literal('which'), askedAt: instant, candidates: commitments, edit: Edit }),
]);
export type Question = z.infer<typeof Question>;

/** What one person's next message in a conversation may refer to. */
export const Dialogue = z.object({
  /** The commitments that "that" means. */
  focus: commitments,
  /** The last numbered list, in its order. */
  listed: commitments.optional(),
  /** The first has been asked; the rest wait their turn. */
  questions: z.array(Question).max(MAX_OPEN_QUESTIONS).optional(),
});
export type Dialogue = z.infer<typeof Dialogue>;

export const emptyDialogue: Dialogue = { focus: [] };
