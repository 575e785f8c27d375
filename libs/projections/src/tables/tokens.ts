import { instant, type EventOf } from '@onduty/kernel';
import { TokenScope } from '@onduty/people';
import { z } from 'zod';
import type { LogPosition, Projection } from '../projection.js';
import { listingOf, type Listing } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { tableOf, type RowOf } from '../table.js';

export const TokenRow = z.object({
  id: z.string(),
  person: z.string(),
  scope: TokenScope,
  createdAt: instant,
  revokedAt: instant.nullable(),
});
export type TokenRow = RowOf<typeof TokenRow>;

const table = tableOf('tokens', TokenRow);

export const tokens: Projection<TokenRow> = {
  table,
  reads: ({ type, data }) => (type === 'token.revoked' ? [keyOf(data.tokenId)] : []),

  apply(event, place, find) {
    if (event.type === 'token.issued') return [issued(event, place)];
    const token = event.type === 'token.revoked' ? find(keyOf(event.data.tokenId)) : undefined;
    return token?.revokedAt === null ? [{ ...token, revokedAt: storableInstant(event.at) }] : [];
  },
};

function issued({ employee, at, data }: EventOf<'token.issued'>, place: LogPosition): TokenRow {
  const { tokenId, person, scope } = data;
  const createdAt = storableInstant(at);
  return { employee, id: keyOf(tokenId), ...place, person, scope, createdAt, revokedAt: null };
}

/** With `people`, only theirs. */
export function listTokens(people?: string[]): Listing<TokenRow> {
  return listingOf(
    table,
    (rows) => people && rows.andWhere('item.person = ANY (:people)', { people }),
  );
}
