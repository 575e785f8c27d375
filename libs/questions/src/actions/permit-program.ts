import { freeText, refuse, type ApprovableDefinition } from '@onduty/kernel';
import { asCodeBlock, asPlainText } from '@onduty/text';
import { z } from 'zod';
import { messages } from '../messages/index.js';

const PermitProgram = z.object({
  type: z.literal('PERMIT_PROGRAM'),
  from: freeText,
  text: freeText,
});
type PermitProgram = z.infer<typeof PermitProgram>;

/** What a program's request for permission approves. The program reads the outcome, and does the rest. */
export const permitProgram: ApprovableDefinition<PermitProgram> = {
  schema: PermitProgram,
  intention: (language) => messages[language].intentions.permit(),
  approval: {
    lines: ({ locale }, { from, text }) => [
      messages[locale.language].permission({ from: asPlainText(from) }),
      asCodeBlock(text),
    ],
    card: (_, { from, text }) => ({ kind: 'program', from, text }),
  },
  authorize: () => refuse('not-permitted'),
  execute: () => ({ facts: [], lines: [] }),
};
