import {
  dueKeys,
  earliest,
  isHired,
  mustGet,
  soonest,
  type Job,
  type EmployeeState,
  type Processor,
} from '@onduty/kernel';
import type { OutboxContext, TraitsOf } from '../channel.js';
import { routeByPresence } from '../routes.js';
import type { OutboxLane } from '../state.js';
import { abandon, expireAttempt, type SendAttempt } from './attempts.js';
import { holdEvents, releaseAndSend, reviewLane } from './release.js';
import { carryOn, reroute } from './retry.js';

/** For one employee. Each attempt in flight holds a connection. */
const MAX_IN_FLIGHT = 256;

export function outboxProcessor(traitsOf: TraitsOf): Processor<SendAttempt> {
  return {
    writer: 'outbox',

    // A retired employee still says what it has called off.
    worksWhileStoodDown: ({ governance }) => !governance.restored,

    wakeAt(state) {
      const { ready, inFlight } = state.outbox;
      return soonest(earliest(inFlight), roomIn(state) > 0 ? earliest(ready) : undefined);
    },

    *step(state, tick) {
      if (!isHired(state)) return;
      const { messages, lanes, ready, inFlight } = state.outbox;

      for (const id of dueKeys(inFlight, tick.now)) {
        yield { run: () => expireAttempt(mustGet(messages, id, 'message'), tick) };
      }

      const context: OutboxContext = {
        state,
        tick,
        traitsOf: (address) => traitsOf(state.config, address),
      };
      let room = roomIn(state);
      const rationed = new Set<string>();
      for (const key of dueKeys(ready, tick.now)) {
        if (room === 0) return;
        const job = jobFor(context, mustGet(lanes, key, 'lane'), rationed);
        if (!job) continue;
        room -= 1;
        yield job;
      }
    },
  };
}

function roomIn({ outbox }: EmployeeState): number {
  return Math.max(0, MAX_IN_FLIGHT - outbox.inFlight.heap.length);
}

/** `rationed` has those whose ration an earlier job of this step may have used. */
function jobFor(
  context: OutboxContext,
  lane: OutboxLane,
  rationed: Set<string>,
): Job<SendAttempt> | undefined {
  const { state, tick } = context;
  const { active } = lane;
  if (active) return { run: () => carryOn(context, active) };

  const reviewed = reviewLane(state, lane, tick.now);
  const { next } = reviewed;
  if (!next) return { run: () => ({ events: holdEvents(reviewed, tick) }) };
  if (next.transit) return { run: () => carryOn(context, next) };

  const route = routeByPresence(state, next, tick.now);
  if (route) return { run: () => reroute(next, route, tick) };

  if (next.pace !== 'now') {
    if (rationed.has(next.recipient.person)) return undefined;
    rationed.add(next.recipient.person);
  }
  return {
    run() {
      const { events, effect } = releaseAndSend(context, lane, next);
      return { events: [...holdEvents(reviewed, tick), ...events], effect };
    },
    setAside: (reason) => abandon(next, reason, tick),
  };
}
