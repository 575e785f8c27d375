import type { PolicyChange } from '@onduty/events';
import {
  isoInstant,
  ROW_COLUMNS,
  tableOf,
  wholeNumber,
  type Projection,
  type Row,
} from '../projection.js';
import { pageOf, rowsOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';

/** Its id is that of the `policy.changed` event, which holds the whole policy. */
export interface PolicyVersionRow extends Row {
  version: number;
  by: string | null;
  reason: string | null;
  changes: PolicyChange[];
  at: string;
}

const table = tableOf<PolicyVersionRow>('policy_versions', {
  ...ROW_COLUMNS,
  version: wholeNumber,
  by: { type: 'text' },
  reason: { type: 'text' },
  changes: { type: 'json' },
  at: isoInstant,
});

export const policyVersions: Projection<PolicyVersionRow> = {
  table,
  reads: () => [],

  apply({ id, employee, at, type, data }, place) {
    if (type !== 'policy.changed') return [];
    const { version, by = null, reason = null, changes } = data;
    return [
      { employee, id: keyOf(id), ...place, version, by, reason, changes, at: storableInstant(at) },
    ];
  },
};

export function listPolicyVersions(
  employee: string,
  page: PageRequest,
): Query<Page<PolicyVersionRow>> {
  return (manager) => pageOf(rowsOf(manager, table, employee), page);
}
