import { nextPacedTurn } from '@onduty/budgets';
import {
  earliest,
  isHired,
  isStoodDown,
  longestTurnMs,
  soonest,
  type Employee,
  type EmployeeState,
} from '@onduty/kernel';
import { lostAt } from '@onduty/tasks';
import { INSTALLATION } from '../events.js';
import { describeWait, type Finding } from '../finding.js';
import type { Observations } from '../observations.js';

const STAGES = {
  loop: { work: 'An input has had no decision', dueAt: undecidedSince },
  coordinator: { work: 'A decision or a worker has had no verdict', dueAt: unjudgedSince },
  scheduler: { work: 'A timer has been due', dueAt: unfiredSince },
  outbox: { work: 'A message has been ready to send', dueAt: unsentSince },
};

export type Stage = keyof typeof STAGES | 'projector';

/** For each service, since when its oldest work has been due. Work that is rightly waiting is not. */
export function dueSince(
  employees: EmployeeState[],
  observations: Observations,
): Map<Stage, number> {
  const working = employees.filter((state) => !state.halted && !isStoodDown(state));
  const due = new Map<Stage, number>();
  const note = (stage: Stage, at: number | undefined) => {
    if (at !== undefined && at <= observations.at)
      due.set(stage, Math.min(at, due.get(stage) ?? at));
  };

  for (const stage of Object.keys(STAGES) as (keyof typeof STAGES)[]) {
    for (const state of working) note(stage, STAGES[stage].dueAt(state));
  }
  for (const { lagSince } of observations.milestones.values()) note('projector', lagSince);
  return due;
}

export function workDueAt(state: EmployeeState): number | undefined {
  return soonest(...Object.values(STAGES).map(({ dueAt }) => dueAt(state)));
}

export function stalled(stage: Stage, since: number, now: number): Finding {
  const work = stage === 'projector' ? 'Postgres has been behind the log' : STAGES[stage].work;
  const summary = `The ${stage} is not keeping up. ${work} for ${describeWait(since, now)}.`;
  return { ledger: INSTALLATION, cause: 'stalled', subject: stage, summary };
}

function undecidedSince(state: EmployeeState): number | undefined {
  if (!isHired(state)) return undefined;
  const { inbox } = state;
  return soonest(
    turnDueAt(state),
    firstAt(inbox.requests),
    firstAt(inbox.firedTimers),
    followUpDueAt(state),
    reviewDueAt(state),
    answerDueAt(state),
  );
}

/** An urgent message is due from the beginning of time, so its own time is taken. */
function turnDueAt({ inbox }: Employee): number | undefined {
  const [first, ...others] = inbox.turns.heap;
  if (first?.at !== 0) return first?.at;
  const waiting = inbox.lanes.get(first.key)?.waiting;
  // In a heap, the second earliest is a child of the first.
  return soonest(waiting && firstAt(waiting), ...others.slice(0, 2).map(({ at }) => at));
}

function followUpDueAt(state: Employee): number | undefined {
  const firedAt = firstAt(state.inbox.followUps);
  if (firedAt === undefined || state.governance.paused) return undefined;
  return state.config.model ? Math.max(firedAt, nextPacedTurn(state)) : firedAt;
}

function reviewDueAt({ inbox, usage, governance }: Employee): number | undefined {
  const waiting = [...inbox.reviews.values()].find(({ turnId = '' }) => !usage.turns.has(turnId));
  return waiting && !governance.paused ? Date.parse(waiting.requested.at) : undefined;
}

function answerDueAt({ usage, config: { model } }: Employee): number | undefined {
  const [oldest] = usage.turns.values();
  if (!oldest) return undefined;
  return Date.parse(oldest.started.at) + (model ? longestTurnMs(model) : 0);
}

function unjudgedSince({ governance, decisions, tasks }: EmployeeState): number | undefined {
  // It is also for the coordinator to end an attempt whose worker is no longer heard.
  const losses = [...tasks.live].map(({ attempt }) =>
    attempt?.phase === 'running' ? lostAt(attempt) : undefined,
  );
  return soonest(...[governance.submissions, decisions, tasks.reports].map(firstAt), ...losses);
}

function unfiredSince({ timers }: EmployeeState): number | undefined {
  return earliest(timers.unfired);
}

/** A hold and the wait before a retry both put off the time at which a lane is ready. */
function unsentSince({ outbox }: EmployeeState): number | undefined {
  return soonest(earliest(outbox.ready), earliest(outbox.inFlight));
}

function firstAt(events: Map<string, { at: string }>): number | undefined {
  const [first] = events.values();
  return first && Date.parse(first.at);
}
