import { freeText, id, instant, Party, writtenBy } from '@onduty/kernel';
import { z } from 'zod';

export const QuestionKind = z.enum(['question', 'permission']);
export type QuestionKind = z.infer<typeof QuestionKind>;

/** Only a permission is `approved`. A question that its person dismisses is `rejected`. */
export const QuestionStatus = z.enum([
  'waiting',
  'answered',
  'approved',
  'rejected',
  'expired',
  'withdrawn',
]);
export type QuestionStatus = z.infer<typeof QuestionStatus>;

export const QUESTION_EVENTS = {
  'question.asked': writtenBy('coordinator', {
    questionId: id,
    code: z.string(),
    /** What the program calls itself, for which nobody vouches. */
    from: freeText,
    text: freeText,
    /** A digest. Asking under the same one finds this question, until it is closed. */
    key: z.string().optional(),
    party: Party,
    expiresAt: instant,
    /** It asks for a permission, and ends as this approval does. */
    approvalId: id.optional(),
  }),
  'question.settled': writtenBy('coordinator', {
    questionId: id,
    status: QuestionStatus.exclude(['waiting', 'approved']),
    answer: freeText.optional(),
  }),
  /** Its program has the outcome, or no longer wants it. */
  'question.closed': writtenBy('coordinator', { questionId: id }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof QUESTION_EVENTS> {}
}
