import type { EventOf, TokenScope } from '@onduty/events';
import {
  isoInstant,
  ROW_COLUMNS,
  tableOf,
  type Place,
  type Projection,
  type Row,
} from '../projection.js';
import { pageOf, rowsOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';

export interface TokenRow extends Row {
  person: string;
  scope: TokenScope;
  createdAt: string;
  revokedAt: string | null;
}

const table = tableOf<TokenRow>('tokens', {
  ...ROW_COLUMNS,
  person: { type: 'text' },
  scope: { type: 'text' },
  createdAt: isoInstant,
  revokedAt: isoInstant,
});

export const tokens: Projection<TokenRow> = {
  table,
  reads: ({ type, data }) => (type === 'token.revoked' ? [keyOf(data.tokenId)] : []),

  apply(event, place, find) {
    if (event.type === 'token.issued') return [issued(event, place)];
    const token = event.type === 'token.revoked' ? find(keyOf(event.data.tokenId)) : undefined;
    return token?.revokedAt === null ? [{ ...token, revokedAt: storableInstant(event.at) }] : [];
  },
};

function issued({ employee, at, data }: EventOf<'token.issued'>, place: Place): TokenRow {
  const { tokenId, person, scope } = data;
  const createdAt = storableInstant(at);
  return { employee, id: keyOf(tokenId), ...place, person, scope, createdAt, revokedAt: null };
}

/** With `people`, only theirs. */
export function listTokens(
  employee: string,
  { people }: { people?: string[] },
  page: PageRequest,
): Query<Page<TokenRow>> {
  return (manager) => {
    const rows = rowsOf(manager, table, employee);
    if (people) rows.andWhere('item.person = ANY (:people)', { people });
    return pageOf(rows, page);
  };
}
