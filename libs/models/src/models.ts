import { NO_SPEND } from '@onduty/events';
import type { Ask } from './prompt.js';

export const createModels: (options: { env: NodeJS.ProcessEnv; now: () => number }) => {
  ask: Ask;
} = () => ({
  ask: ({ model }) =>
    Promise.resolve([
      { model, spent: NO_SPEND, reply: { kind: 'failure', reason: 'no provider is available' } },
    ]),
});
