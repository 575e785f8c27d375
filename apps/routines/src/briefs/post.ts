import { toInstant, type LogEvent, type Moment } from '@onduty/events';
import { briefHeldUntil, keeperOf, readerOf, waitingMessage } from '@onduty/policy';
import type { Rechecked } from '@onduty/sources';
import { mayHaveBeenSeen, type Move } from '@onduty/state';
import type { Errand } from '../errand.js';
import { ownItems } from '../own.js';
import { factsOf, propose, tellAsker, withCredentials, type RunScene } from '../scene.js';
import { accountFor, idsToCheck, plansOf, type Plan } from './account.js';
import { draftOf, type Draft } from './compose.js';

const CHECK_WITHIN_MS = 2 * 60_000;
/** A brief that its channel has not taken by then is taken back, and checked again. */
const FRESH_FOR_MS = 30 * 60_000;
/** After this it is left to the outbox, which gives it up and tells the manager. */
const KEPT_FRESH_FOR_MS = 24 * 3_600_000;

/** The run itself waits for the night to end, so that it is checked when it may go and not before. */
export function holdOrPost(scene: RunScene, moment: Moment): Move<Errand> {
  const { state, routine, run } = scene;
  const reader = readerOf(state, routine);
  const wasAskedFor = run.occurrence === undefined;
  const until = reader && !wasAskedFor && briefHeldUntil(state, routine, reader, moment.now);
  if (!until) return checkAndPost(scene, moment);
  const { emit, which } = factsOf(scene, moment);
  return { events: [emit('run.held', { ...which, until: toInstant(until) })] };
}

export function checkAndPost(scene: RunScene, moment: Moment): Move<Errand> {
  const { state, routine } = scene;
  const plans = plansOf(scene);
  const outside = plans.filter((plan) => plan.source.kind !== 'own' && idsToCheck(plan).length > 0);

  const answered = (answers: Rechecked[][], at: Moment) => {
    const answersTo = (plan: Plan) =>
      checkOwn(scene, plan, at.now) ?? answers[outside.indexOf(plan)];
    const { leaveOut } = scene.run.spec.preferences;
    const accounts = plans.map((plan) => accountFor(plan, answersTo(plan) ?? [], leaveOut));
    const reader = readerOf(state, routine) ?? keeperOf(state, routine);
    return post(scene, draftOf(scene, reader, accounts, at.now), at);
  };
  if (outside.length === 0) return { events: answered([], moment) };

  const { emit, which } = factsOf(scene, moment);
  return {
    events: [emit('run.checking', which)],
    effect: {
      kind: 'recheck',
      checks: outside.map((plan) => ({
        source: withCredentials(scene, plan.source),
        ids: idsToCheck(plan),
      })),
      deadline: moment.now + CHECK_WITHIN_MS,
      isFromChat: routine.owner !== undefined,
      answered,
      failed: (_reason, at) => answered([], at),
    },
  };
}

function checkOwn(scene: RunScene, plan: Plan, now: number): Rechecked[] | undefined {
  if (plan.source.kind !== 'own') return undefined;
  const open = new Map(ownItems(scene, plan.source.include, now).map((item) => [item.id, item]));
  return idsToCheck(plan).map((id) => open.get(id) ?? 'gone');
}

/** Records a draft, and asks the validator to send it if anybody is to read it. */
export function post(scene: RunScene, draft: Draft, moment: Moment): LogEvent[] {
  const { routine, run } = scene;
  const { emit, which } = factsOf(scene, moment);
  const { text } = draft;
  const drafted = emit('run.drafted', { ...which, ...draft });
  if (text === undefined) {
    const answer = tellAsker(run.replyTo, (say) => say.foundNothing(routine.name));
    return [drafted, ...propose(drafted, moment, answer)];
  }
  if (run.trigger === 'dry_run' && !run.replyTo) return [drafted];
  return [drafted, ...propose(drafted, moment, [{ type: 'POST_BRIEF', text }])];
}

/** From when a brief that has certainly not arrived may be taken back. */
export function recallableAt({ state, run: { message } }: RunScene): number | undefined {
  const waiting = message && waitingMessage(state, message.id);
  return waiting && !mayHaveBeenSeen(waiting) ? message.queuedAt + FRESH_FOR_MS : undefined;
}

/** When it is taken back to be checked again, which only items with a state can need. */
export function staleAt(scene: RunScene): number | undefined {
  const { draft, queuedAt } = scene.run;
  const canAge = [...(draft?.reported ?? []), ...(draft?.folded ?? [])].some(({ state }) => state);
  const at = canAge ? recallableAt(scene) : undefined;
  return at !== undefined && at < queuedAt + KEPT_FRESH_FOR_MS ? at : undefined;
}

export function recall({ run }: RunScene, moment: Moment): LogEvent[] {
  return propose(run.cause, moment, [{ type: 'RECALL_BRIEF' }]);
}
