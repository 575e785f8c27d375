import { instant, PolicyChange } from '@onduty/kernel';
import { z } from 'zod';
import type { Projection } from '../projection.js';
import { listingOf, type Listing } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { tableOf, type RowOf } from '../table.js';

/** Its id is that of the `policy.changed` event, which holds the whole policy. */
export const PolicyVersionRow = z.object({
  id: z.string().describe('Of its `policy.changed` event'),
  version: z.int(),
  at: instant,
  by: z
    .string()
    .nullable()
    .describe('The manager who made or approved it. Null for the administrator'),
  reason: z.string().nullable(),
  changes: z.array(PolicyChange),
});
export type PolicyVersionRow = RowOf<typeof PolicyVersionRow>;

const table = tableOf('policy_versions', PolicyVersionRow);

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

export function listPolicyVersions(): Listing<PolicyVersionRow> {
  return listingOf(table);
}
