import { isHired, soonest, type Processor, type RefusalTable } from '@onduty/kernel';
import { reservationsOf } from '../budgets.js';
import { pollJob } from '../polls/poll.js';
import { endStray, failRun } from '../runs/end.js';
import { askedJob, occurrenceJob } from '../runs/occurrences.js';
import { runJob } from '../runs/phases.js';
import { loadOf, type Load } from '../runs/start.js';
import type { BatchState, DueJob, RoutineContext } from './context.js';
import type { RoutineEffect } from './effects.js';

export function routinesProcessor(refusals: RefusalTable): Processor<RoutineEffect> {
  return {
    writer: 'routines',

    wakeAt(state) {
      if (state.routines.strays.size > 0) return 0;
      if (state.routines.all.size === 0 || !isHired(state)) return undefined;
      const load = loadOf(state);
      const jobs = [...state.routines.all.values()].flatMap((routine) =>
        jobsOf({ state, routine, refusals }, load),
      );
      return soonest(...jobs.map(({ at }) => at));
    },

    *step(state, tick) {
      for (const queued of state.routines.strays.values()) {
        yield { run: () => ({ events: [endStray(queued, tick)] }) };
      }
      if (state.routines.all.size === 0 || !isHired(state)) return;
      const load = loadOf(state);
      const { all, lastCatchUpAt } = state.routines;
      const batch: BatchState = { ...reservationsOf(state), hasStartedARun: false, lastCatchUpAt };

      // One job for each routine, so that its next sees what this one changed.
      for (const routine of all.values()) {
        const context = { state, routine, refusals };
        const job = jobsOf(context, load).find(({ at }) => at <= tick.now);
        if (!job) continue;
        const { run } = routine;
        yield {
          run: () => job.act(tick, batch),
          setAside: (reason) => ({
            events: run ? failRun({ ...context, run }, reason, tick) : [],
          }),
        };
      }
    },

    giveUp: (_state, effect, reason, tick) => effect.failed(reason, tick),
  };
}

/** In order of precedence. */
function jobsOf(context: RoutineContext, load: Load): DueJob[] {
  const { run, doubted } = context.routine;
  // A receipt that came after its run was marked "maybe posted" still counts.
  const open = run ?? (doubted?.message?.end === 'delivered' ? doubted : undefined);
  const ofRun = open && runJob({ ...context, run: open }, load);
  const ofCalendar = [occurrenceJob(context), askedJob(context), pollJob(context)];
  const jobs = open?.message?.end ? [ofRun, ...ofCalendar] : [...ofCalendar, ofRun];
  return jobs.filter((job) => job !== undefined);
}
