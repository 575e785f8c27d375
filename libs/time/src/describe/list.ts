import type { Language } from '@onduty/i18n';
import { messages } from '../messages/index.js';

type Style = keyof (typeof messages)[Language]['lists'];

/** "a, b and c", 「a、b、c」. */
export function listOf(items: string[], language: Language, style: Style = 'plain'): string {
  const add = messages[language].lists[style];
  const [first = '', ...rest] = items;
  return rest.reduce(
    (list, item, index) => add({ list, item, isLast: index === rest.length - 1 }),
    first,
  );
}
