import { mayHaveBeenSeen, waitingMessage } from '@onduty/delivery';
import { DAY_MS, toInstant, type JobResult, type LogEvent, type Tick } from '@onduty/kernel';
import { ownItems } from '../own-source.js';
import { briefHeldUntil, keeperOf, readerOf } from '../parties.js';
import {
  askerReply,
  propose,
  runEmitter,
  withCredentials,
  type RunContext,
} from '../processor/context.js';
import type { RoutineEffect } from '../processor/effects.js';
import type { Rechecked } from '../reading.js';
import { accountFor, idsToCheck, plansOf, type Plan } from './account.js';
import { draftOf, type Draft } from './compose.js';

const CHECK_WITHIN_MS = 2 * 60_000;
/** A brief that its channel has not taken by then is taken back, and checked again. */
const FRESH_FOR_MS = 30 * 60_000;
/** After this it is left to the outbox, which gives it up and tells the manager. */
const KEPT_FRESH_FOR_MS = DAY_MS;

/** The run itself waits for the night to end, so that it is checked when it may go and not before. */
export function holdOrPost(context: RunContext, tick: Tick): JobResult<RoutineEffect> {
  const { state, routine, run } = context;
  const reader = readerOf(state, routine);
  const wasAskedFor = run.occurrence === undefined;
  const until = reader && !wasAskedFor && briefHeldUntil(state, routine, reader, tick.now);
  if (!until) return checkAndPost(context, tick);
  const { emit, which } = runEmitter(context, tick);
  return { events: [emit('run.held', { ...which, until: toInstant(until) })] };
}

export function checkAndPost(context: RunContext, tick: Tick): JobResult<RoutineEffect> {
  const { state, routine } = context;
  const plans = plansOf(context);
  const outside = plans.filter((plan) => plan.source.kind !== 'own' && idsToCheck(plan).length > 0);

  const answered = (answers: Rechecked[][], at: Tick) => {
    const answersTo = (plan: Plan) =>
      checkOwn(context, plan, at.now) ?? answers[outside.indexOf(plan)];
    const { leaveOut } = context.run.spec.preferences;
    const accounts = plans.map((plan) => accountFor(plan, answersTo(plan) ?? [], leaveOut));
    const reader = readerOf(state, routine) ?? keeperOf(state, routine);
    return postDraft(context, draftOf(context, reader, accounts, at.now), at);
  };
  if (outside.length === 0) return { events: answered([], tick) };

  const { emit, which } = runEmitter(context, tick);
  return {
    events: [emit('run.checking', which)],
    effect: {
      kind: 'recheck',
      checks: outside.map((plan) => ({
        source: withCredentials(context, plan.source),
        ids: idsToCheck(plan),
      })),
      deadline: tick.now + CHECK_WITHIN_MS,
      isFromChat: routine.owner !== undefined,
      answered,
      failed: (_reason, at) => answered([], at),
    },
  };
}

function checkOwn(context: RunContext, plan: Plan, now: number): Rechecked[] | undefined {
  if (plan.source.kind !== 'own') return undefined;
  const open = new Map(ownItems(context, plan.source.include, now).map((item) => [item.id, item]));
  return idsToCheck(plan).map((id) => open.get(id) ?? 'gone');
}

/** Records a draft, and asks the validator to send it if anybody is to read it. */
export function postDraft(context: RunContext, draft: Draft, tick: Tick): LogEvent[] {
  const { routine, run } = context;
  const { emit, which } = runEmitter(context, tick);
  const { text } = draft;
  const drafted = emit('run.drafted', { ...which, ...draft });
  if (text === undefined) {
    const answer = askerReply(run.replyTo, (say) => say.foundNothing({ name: routine.name }));
    return [drafted, ...propose(drafted, tick, answer)];
  }
  if (run.trigger === 'dry_run' && !run.replyTo) return [drafted];
  return [drafted, ...propose(drafted, tick, [{ type: 'POST_BRIEF', text }])];
}

/** From when a brief that has certainly not arrived may be taken back. */
export function recallableAt({ state, run: { message } }: RunContext): number | undefined {
  const waiting = message && waitingMessage(state, message.id);
  return waiting && !mayHaveBeenSeen(waiting) ? message.queuedAt + FRESH_FOR_MS : undefined;
}

/** When it is taken back to be checked again, which only items with a state can need. */
export function staleAt(context: RunContext): number | undefined {
  const { draft, queuedAt } = context.run;
  const canAge = [...(draft?.reported ?? []), ...(draft?.folded ?? [])].some(({ state }) => state);
  const at = canAge ? recallableAt(context) : undefined;
  return at !== undefined && at < queuedAt + KEPT_FRESH_FOR_MS ? at : undefined;
}

export function recall({ run }: RunContext, tick: Tick): LogEvent[] {
  return propose(run.cause, tick, [{ type: 'RECALL_BRIEF' }]);
}
