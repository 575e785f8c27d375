import { isAnswer, undelivered } from '@onduty/delivery';
import {
  isHired,
  olderThan,
  TimerPurpose,
  type Action,
  type ActionOf,
  type Employee,
  type EmployeeState,
  type EventOf,
  type Policy,
} from '@onduty/kernel';
import { whereaboutsOf } from '@onduty/people';
import { coversAwaited, scheduleWith } from '../occurrences.js';
import {
  partiesTo,
  type Before,
  type Change,
  type Changed,
  type Commitment,
  type Commitments,
} from '../state.js';
import { changeKey, UNDO_WITHIN_MS } from '../undo/last-change.js';
import { repeatsFollowing } from '../zones/following.js';

/** Of later features, whose types are not known here. */
const QUERIES: string[] = ['SHOW_AGENDA'];

/** A verdict comes before its facts, so the state is still as an undo would leave it. */
export function noteChange(state: EmployeeState, verdict: EventOf<'verdict.reached'>): void {
  const { decisionId, refusals = [], outcome } = verdict.data;
  const decision = state.decisions.get(decisionId);
  if (!isHired(state) || !decision || outcome === 'refused') return;
  const { turn, by } = decision.data;
  const actions = decision.data.actions.filter(
    (action, index) => changesSomething(action) && !refusals.some((one) => one.action === index),
  );
  // One message may lead to two decisions, the rules' and a model's, which have the same cause.
  const id = decision.causeId ?? decision.id;
  for (const action of actions) {
    const touched =
      action.type === 'UPDATE_COMMITMENT' && state.commitments.all.get(action.commitmentId);
    if (touched) touched.changeId = id;
  }
  if (!turn || turn.overheard || decision.origin.kind !== 'person') return;

  const { changes } = state.commitments;
  const { person } = turn.speaker;
  const key = changeKey(turn.address, person);
  const last = changes.get(key);
  if (actions.length === 0) {
    if (last && last.id !== id && by === 'model') last.isTalkedOver = true;
    return;
  }

  const at = Date.parse(verdict.at);
  const change: Change =
    last?.id === id
      ? last
      : { id, person, at, items: new Map(), didMore: false, isTalkedOver: false };
  changes.delete(key);
  const others = actions.filter(({ type }) => type !== 'UNDO');
  for (const action of others) record(state, change, action, outcome === 'needs_approval');
  if (others.length > 0) changes.set(key, change);
}

function changesSomething(action: Action): boolean {
  return !isAnswer(action) && !QUERIES.includes(action.type);
}

function record(state: Employee, change: Change, action: Action, mayWait: boolean): void {
  if (action.type === 'CREATE_COMMITMENT') {
    const isForOthers = (action.colleague ?? action.destination) !== undefined;
    if (action.promise ?? (mayWait && isForOthers)) change.didMore = true;
    else change.items.set(action.commitmentId, { act: 'set', ends: false, isAheadOnly: false });
  } else if (action.type === 'UPDATE_COMMITMENT') {
    const changed = changedBy(state, action, change.at);
    if (changed) change.items.set(action.commitmentId, changed);
    else change.didMore = true;
  } else if (action.type === 'SET_ZONE') {
    const after = action.whereabouts;
    const before = whereaboutsOf(state, action.person, change.at);
    change.zone = { before: before ?? { usual: after.usual, trips: [] }, after };
    for (const repeat of repeatsFollowing(state, action, change.at)) {
      repeat.changeId = change.id;
      const item = { before: snapshotOf(state, repeat), ends: false, isAheadOnly: true };
      change.items.set(repeat.id, { act: 'zone', ...item });
    }
  } else {
    change.didMore = true;
  }
}

/** Undefined for what cannot be taken back: words that were passed on, or a task's result. */
function changedBy(
  state: Employee,
  { commitmentId, change, exceptions = [] }: ActionOf<'UPDATE_COMMITMENT'>,
  now: number,
): Changed | undefined {
  const commitment = state.commitments.all.get(commitmentId);
  const isReminder = commitment?.kind === 'reminder' || commitment?.kind === 'relay';
  if (!isReminder || commitment.taskId !== undefined || change?.kind === 'answer') return undefined;

  // These follow what a colleague writes meanwhile, which a copy from before would not know.
  if (commitment.digestId !== undefined || commitment.condition?.kind === 'unanswered')
    return undefined;

  const before = snapshotOf(state, commitment);
  const ends =
    exceptions.length > 0 && !scheduleWith(commitment, exceptions, now, state.config.calendar);
  if (change && change.kind !== 'chase') {
    const isFinished =
      change.kind === 'acknowledge' && !(commitment.recurrence && commitment.unconfirmed);
    const mayEnd = ends || isFinished || change.kind === 'cancel';
    return { act: change.kind, before, ends: mayEnd, isAheadOnly: false };
  }
  const skips = exceptions.some(({ movedTo }) => movedTo === undefined);
  const act = skips ? 'skip' : exceptions.length > 0 || change ? 'move' : 'reword';
  return { act, before, ends, isAheadOnly: !ends && !coversAwaited(commitment, exceptions) };
}

function snapshotOf(state: Employee, commitment: Commitment): Before {
  const { timers, messageIds, ...rest } = commitment;
  const wakes = TimerPurpose.options.flatMap((purpose) => {
    const timer = state.timers.all.get(timers[purpose] ?? '');
    return timer ? [[purpose, timer.dueAt] as const] : [];
  });
  const wasUnsent = undelivered(state, { messageIds }).some(
    ({ kind, phase }) => kind === 'reminder' && phase !== 'sending',
  );
  return { ...rest, wakes: Object.fromEntries(wakes), wasUnsent };
}

/** Nothing may come back for somebody who has left, or for a newcomer who gets their key. */
export function forgetLeavers({ commitments, people }: EmployeeState, policy: Policy): void {
  const hasLeft = (person: string) =>
    person.includes(':') ? people.departed.has(person) : !Object.hasOwn(policy.people, person);
  for (const [key, { person, items }] of commitments.changes) {
    const parties = [...items.values()].flatMap(({ before }) => (before ? partiesTo(before) : []));
    if ([person, ...parties].some(hasLeft)) commitments.changes.delete(key);
  }
}

export function expireChanges({ changes }: Commitments, now: number): void {
  for (const key of olderThan(changes, now - UNDO_WITHIN_MS, ({ at }) => at)) changes.delete(key);
}
