import { hash } from 'node:crypto';
import { toInstant, type Item, type Source } from '@onduty/kernel';
import type { Mark, Progress } from './events.js';
import type { Position } from './reading.js';
import type { Routine, SourceState } from './state.js';

/** A source may show an item a little later than the time that it gives it. */
const OVERLAP_MS = 10 * 60_000;
/** Ledger entries that are kept besides those that are open or still at their source. */
const PAST_ITEMS_KEPT = 1000;
const CREDENTIALS = new Set(['token', 'headers', 'env']);

/** A new token, pool or sandbox leaves it the same source. Any other change makes it another. */
function placeOf(source: Source): string {
  const where = JSON.stringify(
    { ...source, pool: undefined, sandbox: undefined },
    (key, value: unknown) => (CREDENTIALS.has(key) ? undefined : value),
  );
  return hash('sha256', where, 'base64url').slice(0, 12);
}

/** Undefined before a source's first read. */
export function sourceStateOf(
  { sourceStates }: Routine,
  name: string,
  source: Source,
): SourceState | undefined {
  const sourceState = sourceStates.get(name);
  return sourceState?.place === placeOf(source) ? sourceState : undefined;
}

export function positionOn(sourceState: SourceState | undefined): Position {
  const { bookmark, memo } = sourceState ?? {};
  return { since: bookmark === undefined ? undefined : bookmark - OVERLAP_MS, memo };
}

export function markOf({ id, state, version }: Mark): Mark {
  return { id, state, version };
}

/** Where a read leaves a source. The bookmark is the source's own time, and never goes back. */
export function progressAfter(
  source: Source,
  sourceState: SourceState | undefined,
  { items, memo }: { items: Item[]; memo?: string },
  now: number,
): Progress {
  const times = items.flatMap(({ at }) => (at === undefined ? [] : Date.parse(at)));
  const newest = Math.max(
    sourceState?.bookmark ?? -Infinity,
    ...times.filter((time) => time <= now),
  );
  const forget = sourceState ? outlived(sourceState, items) : [];
  return {
    place: placeOf(source),
    bookmark: Number.isFinite(newest) ? toInstant(newest) : undefined,
    memo,
    forget: forget.length > 0 ? forget : undefined,
  };
}

/** Only a read that adds to the ledger takes from it: "not modified" lists nothing, and drops nothing. */
function outlived({ ledger }: SourceState, items: Item[]): string[] {
  if (ledger.size <= PAST_ITEMS_KEPT || items.every(({ id }) => ledger.has(id))) return [];
  const present = new Set(items.map(({ id }) => id));
  const past = [...ledger].filter(([id, { followed }]) => !followed && !present.has(id));
  return past.slice(0, -PAST_ITEMS_KEPT).map(([id]) => id);
}

/** Those with no time keep their order, since a list without dates usually starts with its newest. */
export function newestFirst(items: Item[]): Item[] {
  const timeOf = ({ at }: Item) => (at === undefined ? 0 : Date.parse(at));
  return items.toSorted((one, other) => timeOf(other) - timeOf(one));
}

export function isLeftOut({ title }: Item, leaveOut: string[] = []): boolean {
  const fold = (text: string) => text.normalize('NFKC').toLowerCase();
  return leaveOut.some((words) => fold(title).includes(fold(words)));
}
