import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { appointManager } from './appoint-manager.js';
import { changePolicyAction } from './change-policy.js';
import { setPaused } from './set-paused.js';
import { showAgenda } from './show-agenda.js';

export const EMPLOYEE_ACTIONS = [
  setPaused,
  changePolicyAction,
  appointManager,
  showAgenda,
] as const;

export const EMPLOYEE_REFUSALS = defineRefusals(messages, {
  'policy-unreadable': 'The policy could not be applied, so nothing is allowed.',
  'set-aside': 'What follows from the decision could not be worked out.',
  'rests-on-refused': 'It depends on another action, which was refused.',
  'has-left': 'This person has left.',
  'needs-consent': 'The person has not sent these words to those who would read them.',
  'needs-confirmation': 'The person must confirm this, and it is too long to show them.',
  'empty-promise':
    'The message promises to come back, but nothing would make that happen. Add a SCHEDULE_TIMER for "self" or a CREATE_TASK, name an open one in "about", or do not promise.',
  'unproven-claim':
    'The message says that you did some work. Name the completed task in "about", say who else did it, or do not say so: the runtime confirms your other actions itself.',
  'too-many-approvals': 'Too many approvals are waiting already.',
  'stale-policy': 'The policy has changed since this change was made from it.',
});

declare module '@onduty/kernel' {
  interface ActionTable {
    employee: typeof EMPLOYEE_ACTIONS;
  }

  interface Refusals {
    employee: typeof EMPLOYEE_REFUSALS;
  }
}
