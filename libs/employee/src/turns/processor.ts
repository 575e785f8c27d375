import { nextPacedTurn, type Reservations } from '@onduty/budgets';
import { nextBurst } from '@onduty/conversations';
import {
  dueKeys,
  earliest,
  following,
  isHired,
  soonest,
  type Job,
  type Employee,
  type EmployeeState,
  type EventOf,
  type LogEvent,
  type Tick,
  type Processor,
} from '@onduty/kernel';
import { reservationsOf } from '@onduty/routines';
import { begin } from '../model/begin.js';
import { withoutModel } from '../model/conclude.js';
import type { ModelTurn } from '../model/think.js';
import { readBurst, setBurstAside } from './burst.js';
import { newsAt, readNews, setNewsAside } from './news.js';
import { decideRequest, setRequestAside } from './requests.js';
import { passOverReview, readReview, reviewsWaiting } from './reviews.js';
import { decideTimer, readFollowUps, readTimer } from './timers.js';

export const loopProcessor: Processor<ModelTurn> = {
  writer: 'loop',

  wakeAt(state) {
    if (!isHired(state)) return undefined;
    const { requests, firedTimers, turns } = state.inbox;
    const atOnce =
      requests.size + firedTimers.size + orphansOf(state).length + reviewsWaiting(state).length > 0;
    return soonest(atOnce ? 0 : undefined, earliest(turns), followUpAt(state), newsAt(state));
  },

  *step(state, tick) {
    if (!isHired(state)) return;
    const reservations = reservationsOf(state);
    for (const started of orphansOf(state))
      yield { run: () => ({ events: [writeOff(started, tick)] }) };
    for (const request of state.inbox.requests.values()) {
      yield {
        run: () => ({ events: [decideRequest(request, tick)] }),
        setAside: (reason) => ({ events: setRequestAside(request, reason, tick) }),
      };
    }

    // The first is the manager's "stop" if there is one, which no backlog of timers may delay.
    const turns = conversationJobs(state, reservations, tick);
    const { value: firstTurn } = turns.next();
    if (firstTurn) yield firstTurn;
    yield* timerJobs(state, reservations, tick);
    yield* turns;
    yield* reviewJobs(state, reservations, tick);
    yield* pacedJob(state, reservations, tick);
  },

  giveUp: (_, { started, trigger }, reason, tick) => [
    following(started, tick)('input.set_aside', { inputs: started.data.inputs, reason }),
    writeOff(started, tick),
    withoutModel(trigger, started, tick, { excuse: 'modelFailed' }),
  ],
};

function orphansOf({ usage }: EmployeeState): EventOf<'turn.started'>[] {
  return [...usage.turns.values()].flatMap(({ orphaned, started }) => (orphaned ? started : []));
}

/** Nobody knows what the turn cost, so it is charged all that it reserved. */
function writeOff(started: EventOf<'turn.started'>, tick: Tick): LogEvent {
  return following(started, tick)('turn.ended', {
    turnId: started.id,
    spent: started.data.reserved,
  });
}

function* conversationJobs(
  state: Employee,
  reservations: Reservations,
  tick: Tick,
): Generator<Job<ModelTurn>, undefined> {
  const { inbox, config } = state;
  for (const key of dueKeys(inbox.turns, tick.now)) {
    const lane = inbox.lanes.get(key);
    const burst = lane && nextBurst(lane, config.inbox.settleMs);
    if (!burst) continue;
    yield {
      run: () => begin(state, readBurst(state, burst.messages, tick), reservations, tick),
      setAside: (reason) => ({ events: setBurstAside(state, burst.messages, reason, tick) }),
    };
  }
}

function* timerJobs(
  state: Employee,
  reservations: Reservations,
  tick: Tick,
): Generator<Job<ModelTurn>> {
  for (const fired of state.inbox.firedTimers.values()) {
    yield {
      run: () => begin(state, readTimer(state, fired, tick), reservations, tick),
      setAside: () => ({ events: [decideTimer(fired, tick)] }),
    };
  }
}

function* reviewJobs(
  state: Employee,
  reservations: Reservations,
  tick: Tick,
): Generator<Job<ModelTurn>> {
  for (const input of reviewsWaiting(state)) {
    yield {
      run: () => begin(state, readReview(state, input, tick), reservations, tick),
      setAside: () => ({ events: [passOverReview(state, input, tick)] }),
    };
  }
}

/** One turn that nobody is waiting for. What the employee has promised goes before news. */
function* pacedJob(
  state: Employee,
  reservations: Reservations,
  tick: Tick,
): Generator<Job<ModelTurn>> {
  const [followUp] = state.inbox.followUps.values();
  const [news] = state.inbox.news.values();
  if (followUp && (followUpAt(state) ?? Infinity) <= tick.now) {
    yield {
      run: () => begin(state, readFollowUps(state, followUp, tick), reservations, tick),
      setAside: () => ({ events: [decideTimer(followUp, tick)] }),
    };
  } else if (news && (newsAt(state) ?? Infinity) <= tick.now) {
    yield {
      run: () => begin(state, readNews(state, news, tick), reservations, tick),
      setAside: (reason) => ({ events: setNewsAside(news, reason, tick) }),
    };
  }
}

/** The employee's own follow-ups are paced, and wait while it is paused. */
function followUpAt(state: Employee): number | undefined {
  if (state.inbox.followUps.size === 0 || state.governance.paused) return undefined;
  return state.config.model ? nextPacedTurn(state) : 0;
}
