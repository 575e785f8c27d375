import type { EmployeeConfig } from '@onduty/kernel';
import { mentions } from '@onduty/text';
import { executorsAllowed } from './assessment.js';

/** For work that names no executor: the one whose keywords it has, or else the only one. */
export function chooseExecutor(config: EmployeeConfig, text: string): string | undefined {
  const allowed = executorsAllowed(config);
  const matching = allowed.filter(([, { keywords }]) =>
    keywords.some((keyword) => mentions(text, keyword)),
  );
  const [only, another] = matching.length > 0 ? matching : allowed;
  return another ? undefined : only?.[0];
}
