import { dueKeys, earliest, isHired, nextBurst, soonest, type Role } from '@onduty/state';
import { decideBurst, decideTimer, setBurstAside } from './decide.js';

export const loopRole: Role = {
  writer: 'loop',

  wakeAt: ({ inbox }) => soonest(inbox.firedTimers.size > 0 ? 0 : undefined, earliest(inbox.turns)),

  *step(state, moment) {
    if (!isHired(state)) return;
    const { inbox, config } = state;

    for (const fired of inbox.firedTimers.values()) {
      yield { attend: () => ({ events: [decideTimer(fired, moment)] }) };
    }

    for (const key of dueKeys(inbox.turns, moment.now)) {
      const lane = inbox.lanes.get(key);
      const burst = lane && nextBurst(lane, config.inbox.settleMs);
      if (!burst) continue;
      yield {
        attend: () => ({ events: decideBurst(state, burst.messages, moment) }),
        setAside: (reason) => ({ events: setBurstAside(state, burst.messages, reason, moment) }),
      };
    }
  },
};
