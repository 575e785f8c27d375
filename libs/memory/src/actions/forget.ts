import {
  id,
  proposedName,
  quoted,
  type ActionContext,
  type ActionResult,
  type ApprovableDefinition,
} from '@onduty/kernel';
import { isVisible } from '@onduty/people';
import { shorten } from '@onduty/text';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { ruleOnForget } from '../ownership.js';
import { textOfMemory } from '../state.js';
import { scopeOfMemory } from '../visibility.js';

const Forget = z.object({ type: z.literal('FORGET'), memoryId: id });
type Forget = z.infer<typeof Forget>;

const ProposedForgetting = z.object({ type: z.literal('FORGET'), memory_id: proposedName });

export const forget: ApprovableDefinition<Forget> = {
  schema: Forget,
  intention: (language) => messages[language].intentions.forget(),
  tool: {
    schema: ProposedForgetting,
    isRequestable: true,
    resolve: (_, proposed: z.infer<typeof ProposedForgetting>) => ({
      type: 'FORGET',
      memoryId: proposed.memory_id,
    }),
  },
  authorize: ruleOnForget,
  execute,

  approval: {
    lines: ({ state, locale }, { memoryId }) => [
      messages[locale.language].approval.forget({ text: quoted(textOfMemory(state, memoryId)) }),
    ],
    card: ({ state }, { memoryId }) => ({ kind: 'memory', forget: textOfMemory(state, memoryId) }),
  },

  subjects: (_, { memoryId }) => [memoryId],
  // It may have been meant to give way to the refused one.
  dependsOn: (_, __, refused) => refused.some(({ type }) => type === 'REMEMBER'),
  words: ({ memories }, { memoryId }) => memories.get(memoryId)?.text ?? '',
  label: ({ locale }) => messages[locale.language].label(),
};

function execute(context: ActionContext, { memoryId }: Forget): ActionResult {
  const { state, emit, locale } = context;
  // It may have gone while an approval waited.
  const memory = state.memories.get(memoryId);
  if (!memory) return { facts: [], lines: [] };
  const sayable = isVisible(context, scopeOfMemory(memory));
  return {
    facts: [emit('memory.retired', { memoryId })],
    lines: [
      messages[locale.language].retired({ what: sayable ? shorten(memory.text) : memory.code }),
    ],
  };
}
