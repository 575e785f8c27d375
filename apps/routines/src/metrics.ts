import type { LogEvent } from '@onduty/kernel';
import { RunOutcome } from '@onduty/routines';
import { Counter, type Registry } from 'prom-client';

export function countRuns(registry: Registry): (events: readonly LogEvent[]) => void {
  const runs = new Counter({
    name: 'onduty_routine_runs_total',
    help: 'Runs of routines that have ended, by outcome, and skips',
    labelNames: ['outcome'],
    registers: [registry],
  });
  for (const outcome of ['skipped', ...RunOutcome.options]) runs.inc({ outcome }, 0);

  return (events) => {
    for (const { type, data } of events) {
      if (type === 'run.ended') runs.inc({ outcome: data.outcome });
      if (type === 'run.skipped') runs.inc({ outcome: 'skipped' });
    }
  };
}
