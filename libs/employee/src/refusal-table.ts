import { APPROVAL_REFUSALS } from '@onduty/approvals';
import { DELIVERY_REFUSALS } from '@onduty/delivery';
import { entryOf, SHARED_REFUSALS, type Objection, type RefusalTable } from '@onduty/kernel';
import { MEMORY_REFUSALS } from '@onduty/memory';
import { PEOPLE_REFUSALS } from '@onduty/people';
import { QUESTION_REFUSALS } from '@onduty/questions';
import { REMINDER_REFUSALS } from '@onduty/reminders';
import { ROUTINE_REFUSALS } from '@onduty/routines';
import { SKILL_REFUSALS } from '@onduty/skills';
import { TASK_REFUSALS } from '@onduty/tasks';
import { EMPLOYEE_REFUSALS } from './actions/index.js';

export const REFUSALS: RefusalTable = {
  ...SHARED_REFUSALS,
  ...PEOPLE_REFUSALS,
  ...DELIVERY_REFUSALS,
  ...APPROVAL_REFUSALS,
  ...QUESTION_REFUSALS,
  ...MEMORY_REFUSALS,
  ...SKILL_REFUSALS,
  ...REMINDER_REFUSALS,
  ...TASK_REFUSALS,
  ...ROUTINE_REFUSALS,
  ...EMPLOYEE_REFUSALS,
};

/** In words for a model or a caller of the API. */
export function explain({ rule, mayAsk, operations }: Omit<Objection, 'rule'> & { rule: string }) {
  const sentences = [entryOf(REFUSALS, rule)?.explanation ?? 'The policy refuses this.'];
  if (operations) sentences.push(`This person may ask for: ${operations.join(', ')}.`);
  if (mayAsk) sentences.push(mayAsk.length > 0 ? `Only ${mayAsk.join(', ')} may.` : 'Nobody may.');
  return sentences.join(' ');
}
