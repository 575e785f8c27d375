import { sourcesOf, type Item, type Source } from '@onduty/kernel';
import { isLeftOut, markOf, sourceStateOf } from '../bookmarks.js';
import type { Cut, CutReason } from '../events.js';
import type { RunContext } from '../processor/context.js';
import type { Rechecked } from '../reading.js';
import type { LedgerEntry } from '../state.js';
import { lengthOf, MAX_SHOWN } from './prompt.js';
import { candidatesOf, type Candidate } from './read.js';

export interface Entry {
  item: Item;
  /** The model's words for it. */
  line?: string;
  /** When it was first reported, if it is still open since then. */
  reportedAt?: number;
}

/** What a brief means to say of one source, before that is checked. */
export interface Plan {
  name: string;
  source: Source;
  chosen: Entry[];
  /** Open items of earlier briefs. */
  followed: Map<string, LedgerEntry>;
  cuts: Cut[];
}

/** What became of every item of one source. */
export interface Account {
  name: string;
  source: Source;
  reported: Entry[];
  folded: Entry[];
  cuts: Cut[];
}

export function plansOf(context: RunContext): Plan[] {
  const { routine, run } = context;
  const candidates = candidatesOf(context);
  const picked = pickedAmong(context, candidates);
  const chosen = picked.slice(0, lengthOf(context));
  const isIn = (list: Candidate[], { item }: Candidate) => list.some((one) => one.item === item);
  const reasonFor = (candidate: Candidate): CutReason =>
    isIn(picked, candidate) || candidates.indexOf(candidate) >= MAX_SHOWN ? 'length' : 'not_chosen';

  return Object.entries(sourcesOf(run.spec)).map(([name, source]) => {
    const { progress, items = [], cuts = [] } = run.readings.get(name) ?? {};
    // Of a source that could not be read, nothing is known and nothing moves.
    const ledger =
      (progress && sourceStateOf(routine, name, source)?.ledger) ?? new Map<string, LedgerEntry>();
    const dealtWith = new Set([...items, ...cuts].map(({ id }) => id));
    const openSince = (id: string) => ledger.get(id)?.followed && ledger.get(id)?.reportedAt;
    return {
      name,
      source,
      chosen: chosen
        .filter((one) => one.source === name)
        .map(({ item, line }) => ({ item, line, reportedAt: openSince(item.id) })),
      followed: new Map([...ledger].filter(([id, { followed }]) => followed && !dealtWith.has(id))),
      cuts: candidates
        .filter((one) => one.source === name && !isIn(chosen, one))
        .map((one) => ({ ...markOf(one.item), reason: reasonFor(one) })),
    };
  });
}

function pickedAmong({ run }: RunContext, candidates: Candidate[]): (Candidate & Entry)[] {
  if (!run.picks) return candidates;
  return run.picks.flatMap(({ source, id, line }) => {
    const candidate = candidates.find((one) => one.source === source && one.item.id === id);
    return candidate ? { ...candidate, line } : [];
  });
}

/** The items that have a state, which may have changed since they were read. */
export function idsToCheck({ chosen, followed }: Plan): string[] {
  const stateful = chosen.filter(({ item }) => item.state !== undefined);
  return [...stateful.map(({ item }) => item.id), ...followed.keys()];
}

/** `answers` are in the order of `idsToCheck`. */
export function accountFor(plan: Plan, answers: Rechecked[], leaveOut?: string[]): Account {
  const { name, source, chosen, followed } = plan;
  const account: Account = { name, source, reported: [], folded: [], cuts: [...plan.cuts] };
  const checked = new Map(idsToCheck(plan).map((id, index) => [id, answers[index]]));

  /** The item as it stands now, or nothing if it had to be cut. */
  const confirm = (id: string): Item | undefined => {
    const now = checked.get(id) ?? 'unconfirmed';
    if (now === 'unconfirmed') account.cuts.push({ id, reason: 'unconfirmed' });
    else if (now === 'gone') account.cuts.push({ id, state: 'closed', reason: 'resolved' });
    else if (now.state === 'closed') account.cuts.push({ ...markOf(now), reason: 'resolved' });
    else if (isLeftOut(now, leaveOut)) account.cuts.push({ ...markOf(now), reason: 'left_out' });
    else return now;
    return undefined;
  };

  for (const entry of chosen) {
    const item = entry.item.state === undefined ? entry.item : confirm(entry.item.id);
    // The model's words were for what it said then.
    const line = item?.version === entry.item.version ? entry.line : undefined;
    if (item) account.reported.push({ ...entry, item, line });
  }
  for (const [id, { reportedAt, version }] of followed) {
    const item = confirm(id);
    const isOldNews = reportedAt !== undefined && item?.version === version;
    if (item) (isOldNews ? account.folded : account.reported).push({ item, reportedAt });
  }
  return account;
}
