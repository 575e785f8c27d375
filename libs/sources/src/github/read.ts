import { DAY_MS, toInstant, type Item, type SourceOf } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { whyUnread } from '../failure.js';
import { capped, MAX_ITEMS } from '../items.js';
import { isFirstRead, markIfEmpty } from '../memo.js';
import type { Found, Reason, SourceContext } from '../source.js';
import { GitHub } from './api.js';
import { FAILED, Issue, issueItem, pullItem, reviewItem, runItem, Runs } from './items.js';

const Issues = Issue.array();
const NEWEST_FIRST = { sort: 'updated', direction: 'desc' };
/** Runs are listed by when they began, which may be long before they failed. */
const LONGEST_RUN_MS = 3 * DAY_MS;

/** With no bookmark it reads what is open, and a first read takes the newest page of that. */
export async function readGitHub(
  source: SourceOf<'github'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  const github = new GitHub(source, context);
  const parts = new Set(source.include);
  const reviews = parts.has('reviews') ? await reviewRequests(github) : [];
  const pulls = parts.has('pulls') ? await changedPulls(github, position) : [];
  const runs = parts.has('runs') ? await failedRuns(github, position) : [];
  const requested = new Set(reviews.map(({ url }) => url));
  const others = [...reviews, ...pulls.filter(({ url }) => !requested.has(url)), ...runs];
  if (!parts.has('issues')) return markIfEmpty(capped(others), position);

  // Issues come last: only they are listed oldest first, so only they can stop halfway.
  const { items, cut } = await changedIssues(github, position, context.signal);
  if (cut === undefined) return markIfEmpty(capped([...others, ...items]), position);
  const before = [...others, ...items].filter(({ at = '' }) => Date.parse(at) <= cut.reached);
  return { ...capped(before), incomplete: cut.reason };
}

interface Changed {
  items: Item[];
  /** Everything up to `reached` was read. */
  cut?: { reached: number; reason: Reason };
}

async function changedIssues(
  github: GitHub,
  position: Position,
  signal: AbortSignal,
): Promise<Changed> {
  const itemsOf = (page: Issue[]) => page.filter((issue) => !issue.pull_request).map(issueItem);
  const { since } = position;
  const items: Item[] = [];
  if (since === undefined) {
    const query = { ...NEWEST_FIRST, state: 'open' };
    for await (const { entries } of github.pages(`${github.repo}/issues`, Issues, query)) {
      items.push(...itemsOf(entries));
      if (isFirstRead(position)) break;
    }
    return { items };
  }

  let reached = since;
  try {
    for await (const page of issuesFrom(github, since)) {
      if (items.length >= MAX_ITEMS) {
        const reason: Reason = (say) => say.github.tooManyIssues({ limit: MAX_ITEMS });
        return { items, cut: { reached, reason } };
      }
      items.push(...itemsOf(page));
      reached = page.at(-1)?.updated_at ?? reached;
    }
    return { items };
  } catch (error) {
    if (items.length === 0) throw error;
    return { items, cut: { reached, reason: whyUnread(error, signal) } };
  }
}

/**
 * An issue that changes meanwhile moves to the end and pulls another back across a page's edge.
 * So each page is asked for by time, and by number only while the time stands still.
 */
async function* issuesFrom(github: GitHub, since: number): AsyncGenerator<Issue[]> {
  const query = { state: 'all', sort: 'updated', direction: 'asc', since: toInstant(since) };
  for await (const { entries, isLast } of github.pages(`${github.repo}/issues`, Issues, query)) {
    yield entries;
    const newest = entries.at(-1)?.updated_at ?? since;
    if (isLast || newest <= since) continue;
    yield* issuesFrom(github, newest);
    return;
  }
}

async function changedPulls(github: GitHub, position: Position): Promise<Item[]> {
  const { since } = position;
  const query = { ...NEWEST_FIRST, state: since === undefined ? 'open' : 'all' };
  const items: Item[] = [];
  for await (const { entries } of github.pages(`${github.repo}/pulls`, Issues, query)) {
    const changed = entries.filter(({ updated_at }) => updated_at >= (since ?? 0));
    items.push(...changed.map(pullItem));
    if (isFirstRead(position) || changed.length < entries.length) break;
  }
  return items;
}

/** All that stand, however old: somebody is waiting for each. */
async function reviewRequests(github: GitHub): Promise<Item[]> {
  const reviewer = await github.reviewer();
  const items: Item[] = [];
  for await (const { entries } of github.pages(`${github.repo}/pulls`, Issues, { state: 'open' })) {
    items.push(...entries.map((pull) => reviewItem(pull, reviewer)));
  }
  return items.filter(({ state }) => state === 'open');
}

async function failedRuns(github: GitHub, position: Position): Promise<Item[]> {
  const { since = 0 } = position;
  const items: Item[] = [];
  for (const status of FAILED) {
    for await (const { entries } of github.pages(`${github.repo}/actions/runs`, Runs, { status })) {
      const recent = entries.filter(({ updated_at }) => updated_at >= since);
      items.push(...recent.map((run) => runItem(run, 'open')));
      if (isFirstRead(position)) break;
      if (entries.some(({ created_at }) => created_at < since - LONGEST_RUN_MS)) break;
    }
  }
  return items;
}
