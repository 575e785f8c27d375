import { freeText, id, instant } from '@onduty/kernel';
import { Chase, Edit, MAX_LISTED, Occurrence, SaidTime } from '@onduty/language';
import { z } from 'zod';

export const MAX_OPEN_QUESTIONS = 5;

const commitments = z.array(id).max(MAX_LISTED);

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
    /** Its description has somebody else's words. */
    outsideText: z.literal(true).optional(),
  }),
  /** Reminders to be moved, to a time not yet known. */
  z.object({
    kind: z.literal('move-to'),
    askedAt: instant,
    commitments,
    occurrence: Occurrence.optional(),
  }),
  z.object({ kind: z.literal('which'), askedAt: instant, candidates: commitments, edit: Edit }),
]);
export type Question = z.infer<typeof Question>;

/** What one person's next message in a conversation may refer to. */
export const Dialogue = z.object({
  /** The commitments that "that" means. */
  focus: commitments,
  /** Where one occurrence of it has just been moved, so that "no, 11" moves only that again. */
  movedTo: instant.optional(),
  /** The last numbered list, in its order. */
  listed: commitments.optional(),
  /** The first has been asked; the rest wait their turn. */
  questions: z.array(Question).max(MAX_OPEN_QUESTIONS).optional(),
});
export type Dialogue = z.infer<typeof Dialogue>;

export const emptyDialogue: Dialogue = { focus: [] };

declare module '@onduty/kernel' {
  interface DialogueState extends Dialogue {}
}
