import { toInstant, type Item } from '@onduty/kernel';
import { z } from 'zod';
import { asOpening, digest, tidy } from '../items.js';

const time = z.iso.datetime({ offset: true }).transform((text) => Date.parse(text));
const User = z.object({ login: z.string() });
const dated = { html_url: z.string(), created_at: time, updated_at: time };

/** A pull request has all of this too. */
export const Issue = z.object({
  ...dated,
  number: z.int(),
  title: z.string(),
  body: z.string().nullish(),
  state: z.enum(['open', 'closed']),
  user: User.nullish(),
  labels: z
    .array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]))
    .default([]),
  merged_at: z.string().nullish(),
  pull_request: z.unknown().optional(),
  requested_reviewers: z.array(User).nullish(),
});
export type Issue = z.infer<typeof Issue>;

export const CiRun = z.object({
  ...dated,
  id: z.number(),
  workflow_id: z.number(),
  name: z.string().nullish(),
  display_title: z.string().nullish(),
  head_branch: z.string().nullish(),
  conclusion: z.string().nullish(),
});
export type CiRun = z.infer<typeof CiRun>;

export const Runs = z
  .object({ workflow_runs: z.array(CiRun) })
  .transform((page) => page.workflow_runs);

export const FAILED = ['failure', 'timed_out'];

function itemOf(thing: Issue | CiRun, own: Pick<Item, 'id' | 'title' | 'detail' | 'state'>): Item {
  const item = tidy({
    ...own,
    url: thing.html_url,
    at: toInstant(thing.updated_at),
    createdAt: toInstant(thing.created_at),
  });
  // A comment moves the time, and changes nothing that is said of the item.
  const opening = item.detail && asOpening(own.detail);
  return { ...item, version: digest(item.title, opening, item.state) };
}

function detailOf({ user, labels, body }: Issue): string {
  return [user?.login, labels.toSorted().join(', '), body].filter(Boolean).join(' · ');
}

export function issueItem(issue: Issue): Item {
  const { number, title, state } = issue;
  const own = { id: `issue/${number}`, title: `#${number} ${title}` };
  return itemOf(issue, { ...own, detail: detailOf(issue), state });
}

export function pullItem(pull: Issue): Item {
  const { number, title, state } = pull;
  const own = { id: `pull/${number}`, title: `PR #${number} ${title}` };
  const item = itemOf(pull, { ...own, detail: detailOf(pull), state });
  return pull.merged_at ? { ...item, isMerged: true } : item;
}

/** It is open for as long as the pull request waits for that person. */
export function reviewItem(pull: Issue, reviewer: string): Item {
  const isAsked = pull.requested_reviewers?.some(
    ({ login }) => login.toLowerCase() === reviewer.toLowerCase(),
  );
  const item = itemOf(pull, {
    id: `review/${pull.number}`,
    title: `PR #${pull.number} → ${reviewer}: ${pull.title}`,
    detail: detailOf(pull),
    state: isAsked ? pull.state : 'closed',
  });
  // The request may be much newer than the pull request.
  return { ...item, createdAt: undefined };
}

export function runItem(run: CiRun, state: Item['state']): Item {
  const item = itemOf(run, {
    id: `run/${run.id}`,
    title: `✗ ${run.name ?? run.id}${run.head_branch ? ` (${run.head_branch})` : ''}`,
    detail: run.display_title ?? undefined,
    state,
  });
  // It became news when it failed, and not when it began.
  return { ...item, createdAt: undefined };
}
