import type { Routine } from '../../api/routes.js';
import { t } from '../../language.js';
import { statusLookup } from '../../parts/states.js';

export const routineStatusOf = statusLookup(() => t.routines.statuses, {
  active: 'good',
  paused: 'warn',
  stopped: 'warn',
  ended: 'plain',
});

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

/** The others are polled, and have no runs. */
export function isScheduled({ kind }: Routine): boolean {
  return kind === 'brief' || kind === 'task';
}
