import { HISTORY_LOOKUPS } from '@onduty/history';
import type { Employee, LookupDefinition } from '@onduty/kernel';
import { SKILL_LOOKUPS } from '@onduty/skills';
import { listRecords } from './lookups/list-records.js';
import { listedTools } from './lookups/listed-tools.js';
import { readAttachment } from './lookups/read-attachment.js';
import { readLink } from './lookups/read-link.js';
import { readRecord } from './lookups/read-record.js';
import { why } from './lookups/why.js';

const LOOKUPS: LookupDefinition[] = [
  ...HISTORY_LOOKUPS,
  listRecords,
  readRecord,
  why,
  readLink,
  readAttachment,
  ...SKILL_LOOKUPS,
];

/** The one table of look-ups, as far as an employee has a use for them. */
export function lookupsFor(state: Employee): LookupDefinition[] {
  const offered = LOOKUPS.filter((lookup) => lookup.isOffered?.(state) ?? true);
  return [...offered, ...listedTools(state.config)];
}
