import { ATTACHMENT_LOOKUPS } from '@onduty/attachments';
import { HISTORY_LOOKUPS } from '@onduty/history';
import type { Employee, LookupDefinition } from '@onduty/kernel';
import { SKILL_LOOKUPS } from '@onduty/skills';
import { listedTools } from './lookups/listed-tools.js';
import { readLink } from './lookups/read-link.js';

const LOOKUPS: LookupDefinition[] = [
  ...HISTORY_LOOKUPS,
  readLink,
  ...ATTACHMENT_LOOKUPS,
  ...SKILL_LOOKUPS,
];

/** The one table of look-ups, as far as an employee has a use for them. */
export function lookupsFor(state: Employee): LookupDefinition[] {
  const offered = LOOKUPS.filter((lookup) => lookup.isOffered?.(state) ?? true);
  return [...offered, ...listedTools(state.config)];
}
