import type { Locale } from '@onduty/kernel';
import { describeInstant, describeRecurrence, type Recurrence } from '@onduty/time';
import { messages } from './messages/index.js';

export function describeDue(
  { dueAt, recurrence }: { dueAt: string; recurrence?: Recurrence },
  locale: Locale,
): string {
  const { language, zone } = locale;
  const first = describeInstant(Date.parse(dueAt), locale);
  if (!recurrence) return first;
  const rule = describeRecurrence(recurrence, language, zone);
  return messages[language].reminder.repeating({ rule, first });
}
