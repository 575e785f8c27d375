import { following } from './events/catalogue.js';
import { toInstant } from './fields.js';
import { dueKeys, earliest } from './priority-queue.js';
import type { Processor } from './processor.js';

export const schedulerProcessor: Processor = {
  writer: 'scheduler',

  wakeAt: (state) => earliest(state.timers.unfired),

  *step({ timers }, tick) {
    for (const timerId of dueKeys(timers.unfired, tick.now)) {
      const timer = timers.all.get(timerId);
      if (!timer) continue;
      // The trace goes on, but the authority of whoever set the timer does not.
      const emit = following({ ...timer.cause, origin: { kind: 'timer' } }, tick);
      yield {
        run: () => ({
          events: [emit('timer.fired', { timerId, dueAt: toInstant(timer.dueAt) })],
        }),
      };
    }
  },
};
