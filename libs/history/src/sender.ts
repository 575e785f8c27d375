import type { Employee, Language } from '@onduty/kernel';
import { attribution } from '@onduty/people';
import type { HistoryMessage } from './message.js';

export function senderName(
  { config }: Employee,
  { scope, name }: HistoryMessage,
  language?: Language,
): string {
  if (scope.byEmployee) return config.name;
  return attribution(config, { person: scope.person, name: name ?? undefined }, language);
}
