import {
  Ranking,
  selectiveSets,
  type Candidate,
  type Filter,
  type HistoryMessage,
  type HistoryScope,
  type PlacedMessage,
  type Search,
  type Stretch,
} from '@onduty/history';
import type { Period } from '@onduty/time';
import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import type { Query } from '../query.js';
import { ScopeRow, Selection } from './selection.js';

/** The matches whose neighbours are ranked with them. */
const MATCHES = 60;

/** The planner cannot know how few rows a filter leaves, and each query has one index that suits it. */
const BY_INDEX = 'SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off; SET LOCAL jit = off';

export function listScopes(employee: string): Query<HistoryScope[]> {
  return async (manager) => (await scopeRows(manager, employee)).map(({ scope }) => scope);
}

export function readStretch(employee: string, stretch: Stretch): Query<PlacedMessage[]> {
  return async (manager) => {
    const scopes = await scopeRows(manager, employee);
    await manager.query(BY_INDEX);
    return new Selection(manager, employee, scopes, stretch.filter).stretch(stretch);
  };
}

/** Ranks the latest messages, and the older ones that the index picks out. */
export function searchMessages(employee: string, search: Search): Query<HistoryMessage[]> {
  return async (manager) => {
    const { filter, terms, named, limit } = search;
    const scopes = await scopeRows(manager, employee);
    await manager.query(BY_INDEX);
    const select = (by: Filter) => new Selection(manager, employee, scopes, by, terms);

    const all = select(filter);
    const sample = await all.sample();
    const found = [sample.latest, await all.having(selectiveSets(terms, sample))];
    if (named.period && sample.older > 0) {
      found.push((await select(within(filter, named.period)).sample()).latest);
    }

    const ranking = new Ranking(search, sample, distinct(found.flat()));
    return ranking.results(await all.around(ranking.matches(Math.max(MATCHES, limit))));
  };
}

async function scopeRows(manager: EntityManager, employee: string): Promise<ScopeRow[]> {
  const rows: unknown = await manager.query('SELECT * FROM history_scopes WHERE employee = $1', [
    employee,
  ]);
  return z.array(ScopeRow).parse(rows);
}

function within(filter: Filter, period: Period): Filter {
  const { from = period.from, to = period.to } = filter.period ?? {};
  return { ...filter, period: { from: Math.max(from, period.from), to: Math.min(to, period.to) } };
}

function distinct(candidates: Candidate[]): Candidate[] {
  return [...new Map(candidates.map((one) => [one.cursor.join(), one])).values()];
}
