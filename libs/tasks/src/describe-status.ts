import type { Language } from '@onduty/kernel';
import type { TaskStatus } from './events.js';
import { messages } from './messages/index.js';

export function describeStatus(status: TaskStatus, language: Language): string {
  return messages[language].statuses[status]();
}
