import type { EventHook } from '@onduty/kernel';
import { secret } from './secrets.js';
import { section, unlessEmpty } from './section.js';
import { listOf, paragraph, text } from './values.js';

const rule = section({
  type: listOf(text),
  source: listOf(text).optional(),
  labels: listOf(text).optional(),
  keywords: listOf(text).optional(),
  notFrom: listOf(text).optional(),
  to: text.optional(),
  instruction: paragraph.optional(),
});

const hook = unlessEmpty(section({ secret, rules: listOf(rule) }));

/** Each key is the last part of the path to which the other system posts. */
export const events = section({ github: hook, cloudevents: hook }).transform((hooks) => {
  const given = Object.entries<EventHook | undefined>(hooks).flatMap(([name, one]) =>
    one ? [[name, one] as const] : [],
  );
  return Object.fromEntries<EventHook>(given);
});
