import { dateOf, fits, reserve } from '@onduty/budgets';
import {
  addSpend,
  NO_SPEND,
  worstCase,
  type Budget,
  type Call,
  type JobResult,
  type LogEvent,
  type ModelConfig,
  type Prompt,
  type Spend,
  type Tick,
} from '@onduty/kernel';
import { clip } from '@onduty/text';
import { costOf } from '../fold/runs.js';
import { runEmitter, type BatchState, type RunContext } from '../processor/context.js';
import type { RoutineEffect } from '../processor/effects.js';
import { pauseAtBudget } from '../runs/end.js';
import { MAX_SHOWN, picksIn, promptFor } from './prompt.js';
import { candidatesOf, type Candidate } from './read.js';

const SHORTER_ANSWERS = [1000, 500, 250];
const RECORDED_OUTPUT_CHARACTERS = 16_000;
/** The model's own timeouts come first. */
const TIMEOUT_MS = 10 * 60_000;

/** Has a model choose and word what was read, if there is one and the budgets allow it. */
export function wordBrief(
  context: RunContext,
  tick: Tick,
  batch: BatchState,
): JobResult<RoutineEffect> {
  const { state, run } = context;
  const plainly = (problem?: string) => ({
    events: withoutModel(context, problem, NO_SPEND, tick),
  });
  const shown = candidatesOf(context).slice(0, MAX_SHOWN);
  if (!state.config.model || shown.length === 0) return plainly();

  const prompt = promptFor(context, shown);
  const budget = run.resumed || !('budget' in run.spec) ? {} : run.spec.budget;
  const model = affordable(state.config.model, prompt, costOf(state, run), budget);
  if (!model) {
    return run.trigger === 'dry_run'
      ? plainly('over_budget')
      : { events: pauseAtBudget(context, tick) };
  }

  const cost = worstCase(model, prompt);
  const reservation = reserve(state, { least: cost, most: cost }, batch, tick.now);
  // The day's budget is not the run's, and a plain list costs nothing.
  if (reservation.kind !== 'granted') {
    return plainly(reservation.kind === 'refused' ? reservation.limit : 'day_budget');
  }
  const { reserved } = reservation;
  batch.reserved = addSpend(batch.reserved, reserved);

  const { emit, which } = runEmitter(context, tick);
  return {
    events: [emit('run.wording', { ...which, day: dateOf(state, tick.now), reserved })],
    effect: {
      kind: 'ask',
      model,
      prompt,
      deadline: tick.now + TIMEOUT_MS,
      isFromChat: false,
      answered: (calls, at) => [worded(context, { shown, prompt, calls }, at)],
      failed: (reason, at) => withoutModel(context, reason, reserved, at),
    },
  };
}

/** A budget of a few times the usual cost has no room for the worst case, so that is made smaller. */
function affordable(model: ModelConfig, prompt: Prompt, spent: Spend, budget: Budget) {
  const alone = { ...model, fallback: undefined };
  const shorter = SHORTER_ANSWERS.filter((tokens) => tokens < model.maxOutputTokens).map(
    (maxOutputTokens) => ({ ...alone, maxOutputTokens }),
  );
  return [model, alone, ...shorter].find((one) =>
    fits(addSpend(spent, worstCase(one, prompt)), budget),
  );
}

export function withoutModel(
  context: RunContext,
  problem: string | undefined,
  spent: Spend,
  tick: Tick,
): LogEvent[] {
  const { emit, which } = runEmitter(context, tick);
  return [emit('run.worded', { ...which, spent, problem })];
}

interface Exchange {
  shown: Candidate[];
  prompt: Prompt;
  calls: Call[];
}

function worded(context: RunContext, { shown, prompt, calls }: Exchange, tick: Tick): LogEvent {
  const { emit, which } = runEmitter(context, tick);
  const { model, reply } = calls.at(-1) ?? {};
  const picks = reply?.kind === 'answer' ? picksIn(reply.value, shown) : undefined;
  const unusable = picks ? undefined : 'The answer was not a choice among the items.';
  return emit('run.worded', {
    ...which,
    picks,
    spent: calls.map(({ spent }) => spent).reduce(addSpend, NO_SPEND),
    model,
    prompt: [prompt.system, ...prompt.messages.map(({ text }) => text)].join('\n\n'),
    output: reply && 'raw' in reply ? clip(reply.raw, RECORDED_OUTPUT_CHARACTERS) : undefined,
    problem: reply?.kind === 'failure' ? reply.reason : unusable,
  });
}
