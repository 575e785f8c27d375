import { instant, type Employee } from '@onduty/kernel';
import { QuestionKind, QuestionStatus, type Question } from '@onduty/questions';
import { z } from 'zod';

export const QuestionView = z
  .object({
    id: z.string(),
    code: z.string(),
    kind: QuestionKind,
    from: z.string(),
    text: z.string(),
    status: QuestionStatus,
    answer: z.string().nullable().describe("The person's words, or their comment on a permission"),
    delivered: z.boolean().describe('It has reached the person'),
    expiresAt: instant,
  })
  .meta({ id: 'Question' });
export type QuestionView = z.infer<typeof QuestionView>;

export function viewOfQuestion({ approvals }: Employee, question: Question): QuestionView {
  const { questionId, code, from, text, status, answer, approvalId, shown, expiresAt } = question;
  const told = approvals.all.get(approvalId ?? '')?.told.size ?? 0;
  return {
    id: questionId,
    code,
    kind: approvalId === undefined ? 'question' : 'permission',
    from,
    text,
    status,
    answer: answer ?? null,
    delivered: shown !== undefined || told > 0,
    expiresAt,
  };
}
