import type { Viewer } from '../../api/hooks.js';
import type { Routine, Run } from '../../api/routes.js';
import { t } from '../../language.js';
import { statusLookup, type Status } from '../../parts/states.js';

const ownStatusOf = statusLookup(() => t.routines.statuses, {
  active: 'good',
  paused: 'warn',
  stopped: 'warn',
  ended: 'plain',
});

/** A routine is no more active than its employee. */
export function routineStatusOf({ status }: Routine, { name, standing }: Viewer): Status {
  if (status !== 'active' || standing === 'working') return ownStatusOf(status);
  return ['warn', t.routines.offDuty({ name, standing })];
}

export const runStatusOf = statusLookup(() => t.routines.runStatuses, {
  queued: 'busy',
  running: 'busy',
  over_budget: 'warn',
  held: 'plain',
  sending: 'busy',
  skipped: 'plain',
  delivered: 'good',
  silent: 'good',
  completed: 'good',
  dry_run: 'plain',
  maybe_posted: 'warn',
  undelivered: 'bad',
  superseded: 'plain',
  cancelled: 'plain',
  failed: 'bad',
});

/** A brief that lacks some of its sources is no plain success. */
export function runOutcomeOf(status: Run['status'], unread: string[]): Status {
  const [tone, label] = runStatusOf(status);
  if (unread.length === 0) return [tone, label];
  return [tone === 'bad' ? tone : 'warn', t.routines.incomplete({ label, count: unread.length })];
}

/** The others are polled, and have no runs. */
export function isScheduled({ kind }: Routine): boolean {
  return kind === 'brief' || kind === 'task' || kind === 'collection';
}
