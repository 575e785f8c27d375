import { APPROVAL_REFUSALS } from '@onduty/approvals';
import { DELIVERY_REFUSALS } from '@onduty/delivery';
import { join } from '@onduty/i18n';
import {
  entryOf,
  SHARED_REFUSALS,
  type EmployeeConfig,
  type Language,
  type Objection,
  type RefusalTable,
} from '@onduty/kernel';
import { MEMORY_REFUSALS } from '@onduty/memory';
import { nameOf, PEOPLE_REFUSALS } from '@onduty/people';
import { QUESTION_REFUSALS } from '@onduty/questions';
import { REMINDER_REFUSALS } from '@onduty/reminders';
import { ROUTINE_REFUSALS } from '@onduty/routines';
import { SKILL_REFUSALS } from '@onduty/skills';
import { TASK_REFUSALS } from '@onduty/tasks';
import { EMPLOYEE_REFUSALS } from './actions/index.js';
import { messages } from './messages/index.js';

const NAMES_GIVEN = 8;

/** As the log holds it, where its rule may be one that has gone since. */
type Recorded = Omit<Objection, 'rule'> & { rule: string };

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
export function explain({ rule, mayAsk, operations }: Recorded) {
  const sentences = [entryOf(REFUSALS, rule)?.explanation ?? 'The policy refuses this.'];
  if (operations) sentences.push(`This person may ask for: ${operations.join(', ')}.`);
  if (mayAsk) sentences.push(mayAsk.length > 0 ? `Only ${mayAsk.join(', ')} may.` : 'Nobody may.');
  return sentences.join(' ');
}

/** In words for the person who asked. */
export function wordRefusal(
  config: EmployeeConfig,
  { rule, mayAsk, operations }: Recorded,
  language: Language,
): string {
  const say = messages[language].refused;
  const sentences = [(entryOf(REFUSALS, rule) ?? REFUSALS['not-permitted']).wording(language)];
  if (operations) sentences.push(say.operations({ names: join(operations, 'comma', language) }));
  if (mayAsk) {
    const names = mayAsk.slice(0, NAMES_GIVEN).map((person) => nameOf(config, person));
    const more = mayAsk.length - names.length;
    sentences.push(
      names.length > 0 ? say.mayAsk({ names: join(names, 'or', language), more }) : say.nobodyMay(),
    );
  }
  return join(sentences, 'sentence', language);
}
