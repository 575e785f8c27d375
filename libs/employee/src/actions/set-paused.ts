import { messages } from '../messages/index.js';
import { allow, onlyFor, oversees, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';

const SetPaused = z.object({ type: z.literal('SET_PAUSED'), paused: z.boolean() });
type SetPaused = z.infer<typeof SetPaused>;

export const setPaused: ActionDefinition<SetPaused> = {
  schema: SetPaused,
  intention: (language, { paused }) => messages[language].intentions[paused ? 'pause' : 'resume'](),
  onlyFrom: 'command',
  authorize: (context) =>
    oversees(context) ? allow('manager') : onlyFor(context.state.config.manager),

  execute: ({ emit, locale }, { paused }) => ({
    facts: [emit(paused ? 'employee.paused' : 'employee.resumed', {})],
    lines: [paused ? messages[locale.language].paused() : messages[locale.language].resumed()],
  }),
};
