import { following, toInstant } from '@onduty/events';
import { dueKeys, earliest, type Role } from '@onduty/state';

export const schedulerRole: Role = {
  writer: 'scheduler',

  wakeAt: (state) => earliest(state.timers.unfired),

  *step({ timers }, moment) {
    for (const timerId of dueKeys(timers.unfired, moment.now)) {
      const timer = timers.all.get(timerId);
      if (!timer) continue;
      // The trace goes on, but the authority of whoever set the timer does not.
      const emit = following({ ...timer.cause, origin: { kind: 'timer' } }, moment);
      yield {
        attend: () => ({
          events: [emit('timer.fired', { timerId, dueAt: toInstant(timer.dueAt) })],
        }),
      };
    }
  },
};
