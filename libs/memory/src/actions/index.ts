import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { forget } from './forget.js';
import { remember } from './remember.js';

export const MEMORY_ACTIONS = [remember, forget] as const;

export const MEMORY_REFUSALS = defineRefusals(messages, {
  'unknown-memory': 'There is no such memory.',
  'memory-full':
    'A memory holds at most 1,000 characters, and members have 2,000 of them. A stranger has 20, and all strangers 500.',
});

declare module '@onduty/kernel' {
  interface ActionTable {
    memory: typeof MEMORY_ACTIONS;
  }

  interface Refusals {
    memory: typeof MEMORY_REFUSALS;
  }
}
