import { tell } from '@onduty/conversations';
import { undelivered } from '@onduty/delivery';
import {
  following,
  setTimer,
  type ActionContext,
  type ActionOf,
  type ActionResult,
  type Decision,
  type Employee,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import { shorten } from '@onduty/text';
import { describeInstant } from '@onduty/time';
import { describeDue } from './describe.js';
import { messages } from './messages/index.js';
import { partyOf, type Commitment } from './state.js';

/** Its own turn may have to wait for others. After this long the person is told regardless. */
export const GRACE_MS = 15 * 60_000;

/** How many of the employee's own follow-ups lead up to one that this decision makes. */
export function followUpDepth(state: Employee, decision: Decision): number {
  const depths = commitmentsWoken(state, decision).map(({ depth }) => depth + 1);
  return Math.max(0, ...depths);
}

export function commitmentsWoken(state: Employee, { data }: Decision): Commitment[] {
  return data.actions.flatMap((action) => {
    const timer = action.type === 'FOLLOW_UP' ? state.timers.all.get(action.timerId) : undefined;
    return (timer && state.commitments.all.get(timer.subjectId)) ?? [];
  });
}

export function createPromise(
  context: ActionContext,
  { commitmentId, description, dueAt, sourceEventId, outsideText }: ActionOf<'CREATE_COMMITMENT'>,
  depth: number,
): ActionResult {
  const { emit, party } = context;
  const made = emit('commitment.made', {
    commitmentId,
    kind: 'promise',
    description,
    owner: party.recipient,
    address: party.address,
    dueAt,
    sourceEventId,
    depth,
    outsideText,
  });
  return scheduled(context, made, description);
}

export function movePromise(
  context: ActionContext,
  promise: Commitment,
  dueAt: string,
): ActionResult {
  const moved = context.emit('commitment.moved', { commitmentId: promise.id, dueAt });
  return scheduled(context, moved, promise.description);
}

function scheduled(
  { tick, locale }: ActionContext,
  fact: EventOf<'commitment.made' | 'commitment.moved'>,
  description: string,
): ActionResult {
  const { commitmentId, dueAt } = fact.data;
  const because = following(fact, tick);
  const due = Date.parse(dueAt);
  return {
    facts: [
      fact,
      setTimer(because, commitmentId, 'due', due),
      setTimer(because, commitmentId, 'lapse', due + GRACE_MS),
    ],
    lines: [
      messages[locale.language].promise.made({
        when: describeDue(fact.data, locale),
        what: shorten(description),
      }),
    ],
  };
}

/** What the turn that a promise woke came to. */
export type Upshot = 'spoke' | 'handed-on' | 'nothing';

export function wakePromise(
  context: ActionContext,
  promise: Commitment,
  upshot: Upshot,
): LogEvent[] {
  const { id: commitmentId } = promise;
  switch (upshot) {
    case 'spoke':
      return [
        context.emit('commitment.triggered', { commitmentId }),
        setTimer(context.emit, commitmentId, 'lapse', context.tick.now + GRACE_MS),
      ];
    case 'handed-on':
      return [
        context.emit('commitment.cancelled', {
          commitmentId,
          reason: 'a new commitment took its place',
        }),
      ];
    case 'nothing':
      return ownUp(context, promise);
  }
}

/** For a promise or a report whose time has passed. */
export function lapsePromise(context: ActionContext, promise: Commitment): LogEvent[] {
  const { state, emit, tick } = context;
  if (state.commitments.kept.has(promise.id)) return [];
  const onItsWay = undelivered(state, promise).length > 0;
  if (onItsWay) return [setTimer(emit, promise.id, 'lapse', tick.now + GRACE_MS)];
  return context.ports.raiseAgain(context, promise) ?? ownUp(context, promise);
}

function ownUp(context: ActionContext, promise: Commitment): LogEvent[] {
  if (promise.status === 'overdue') return [];
  const pace = context.state.governance.paused ? 'initiative' : 'awaited';
  return [
    context.emit('commitment.lapsed', { commitmentId: promise.id, reason: 'unkept' }),
    tell(context, partyOf(promise), { kind: 'notice', pace }, (locale) =>
      messages[locale.language].promise.unkept({
        when: describeInstant(promise.dueAt, locale),
        what: shorten(promise.description),
      }),
    ),
  ];
}
