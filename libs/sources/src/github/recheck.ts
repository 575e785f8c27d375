import { DAY_MS, type Item, type SourceOf } from '@onduty/kernel';
import type { Rechecked } from '@onduty/routines';
import { z } from 'zod';
import { Unreadable } from '../failure.js';
import type { SourceContext } from '../source.js';
import { GitHub, NotFound } from './api.js';
import { FAILED, Issue, issueItem, pullItem, reviewItem, CiRun, runItem, Runs } from './items.js';

const ID = /^(issue|pull|review|run)\/(\d+)$/;
const LISTS = { issue: 'issues', pull: 'pulls', review: 'pulls', run: 'actions/runs' };
type Kind = keyof typeof LISTS;

/** Nothing ever runs again on a branch that was abandoned. */
const STALE_RUN_MS = 7 * DAY_MS;
const MAX_FAILURES_RUNNING = 3;

/** One at a time, as GitHub asks. What it leaves out could not be confirmed. */
export async function recheckGitHub(
  source: SourceOf<'github'>,
  ids: readonly string[],
  context: SourceContext,
): Promise<Map<string, Rechecked>> {
  const github = new GitHub(source, context);
  const checked = new Map<string, Rechecked>();
  let failures = 0;
  for (const id of ids) {
    const [, kind, number] = ID.exec(id) ?? [];
    if (kind === undefined || number === undefined) continue;
    try {
      const item = await currentOrGone(github, kind as Kind, number, context.now());
      // An issue that was moved to another repository has another number there.
      checked.set(id, item === 'gone' ? item : { ...item, id });
      failures = 0;
    } catch (error) {
      const isLimited = error instanceof Unreadable && error.retryAfterMs !== undefined;
      if (isLimited || ++failures === MAX_FAILURES_RUNNING) break;
    }
  }
  return checked;
}

async function currentOrGone(github: GitHub, kind: Kind, number: string, now: number) {
  const list = `${github.repo}/${LISTS[kind]}`;
  try {
    return await current(github, kind, `${list}/${number}`, now);
  } catch (error) {
    if (!(error instanceof NotFound)) throw error;
    // It is gone only if the list that held it can still be read.
    await github.get(list, z.unknown(), { per_page: '1' });
    return 'gone';
  }
}

async function current(github: GitHub, kind: Kind, path: string, now: number): Promise<Item> {
  if (kind === 'run') {
    const run = await github.get(path, CiRun);
    return runItem(run, (await stillFails(github, run, now)) ? 'open' : 'closed');
  }
  const issue = await github.get(path, Issue);
  if (kind === 'review') return reviewItem(issue, await github.reviewer());
  return kind === 'pull' ? pullItem(issue) : issueItem(issue);
}

/** A later run on the branch has either put it right, or is an item of its own. */
async function stillFails(github: GitHub, run: CiRun, now: number): Promise<boolean> {
  // It has no conclusion while it is being run again.
  if (run.conclusion && !FAILED.includes(run.conclusion)) return false;
  if (now - run.updated_at > STALE_RUN_MS) return false;
  if (!run.head_branch) return true;

  const path = `${github.repo}/actions/workflows/${run.workflow_id}/runs`;
  const runs = await github.get(path, Runs, { branch: run.head_branch, status: 'completed' });
  return !runs.some(
    ({ created_at, conclusion }) =>
      created_at > run.created_at && ['success', ...FAILED].includes(conclusion ?? ''),
  );
}
