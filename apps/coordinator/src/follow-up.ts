import { toInstant, type Emit, type LogEvent } from '@onduty/events';
import type { Commitment, Employee, Timer } from '@onduty/state';
import { nextOccurrence } from '@onduty/time';
import { chaseInterval, setTimer, undelivered, withdraw } from './facts.js';
import { PHRASES } from './phrases.js';

/** How long a delivered reminder waits for an answer before it is overdue. */
const ANSWER_WITHIN_MS = 24 * 3_600_000;

export interface Firing {
  state: Employee;
  timer: Timer;
  commitment: Commitment;
  emit: Emit;
  now: number;
}

/** The facts that follow from a timer that fired and is still wanted. */
export function followUp(firing: Firing): LogEvent[] {
  switch (firing.timer.purpose) {
    case 'due':
      return [...trigger(firing), ...remind(firing), ...armChase(firing)];
    case 'snooze':
      return [...remind(firing), ...armChase(firing)];
    case 'chase':
      return chase(firing);
    case 'lapse':
      return [lapse(firing)];
  }
}

function trigger({ timer, commitment, emit, now }: Firing): LogEvent[] {
  const { id: commitmentId, recurrence } = commitment;
  // Counting from now is what makes a repeat catch up once, however many it missed.
  const next = recurrence && nextOccurrence(recurrence, Math.max(now, timer.dueAt));
  const following = recurrence && nextOccurrence(recurrence, timer.dueAt);
  return [
    emit('commitment.triggered', {
      commitmentId,
      nextDueAt: next === undefined ? undefined : toInstant(next),
      skippedFrom: following !== undefined && following <= now ? toInstant(following) : undefined,
    }),
    next === undefined
      ? setTimer(emit, commitmentId, 'lapse', now + ANSWER_WITHIN_MS)
      : setTimer(emit, commitmentId, 'due', next),
  ];
}

function remind({ state, timer, commitment, emit }: Firing): LogEvent[] {
  const waiting = undelivered(state, commitment);
  // A channel that is down gets one reminder when it is back, not one for each occurrence.
  if (waiting.some(({ kind }) => kind === 'reminder')) return [];
  const reminder = emit('message.queued', {
    ...addressed(commitment, 'reminder'),
    pace: 'now',
    dueAt: toInstant(timer.dueAt),
  });
  return [...withdraw(emit, waiting), reminder];
}

function armChase({ commitment, emit, now }: Firing): LogEvent[] {
  const { id, chase } = commitment;
  return chase ? [setTimer(emit, id, 'chase', now + chaseInterval(chase))] : [];
}

function chase(firing: Firing): LogEvent[] {
  const { state, commitment, emit } = firing;
  if (undelivered(state, commitment).length > 0) return armChase(firing);
  // The reminder itself was refused or snoozed, so there is nothing to chase yet.
  if (!commitment.told) return [];
  // A pace that the person chose is something they wait for; one that we chose is rationed.
  const pace = commitment.chase?.everyMs === undefined ? 'initiative' : 'awaited';
  return [emit('message.queued', { ...addressed(commitment, 'chase'), pace }), ...armChase(firing)];
}

function lapse({ commitment: { id, told }, emit, now }: Firing): LogEvent {
  // The day counts from the delivery, which may have come long after the timer was set.
  const answerBy = told ? told.firstAt + ANSWER_WITHIN_MS : now;
  if (answerBy > now) return setTimer(emit, id, 'lapse', answerBy);
  return emit('commitment.lapsed', {
    commitmentId: id,
    reason: told ? 'unanswered' : 'undelivered',
  });
}

function addressed({ id, description, owner, address }: Commitment, kind: 'reminder' | 'chase') {
  const phrases = PHRASES[owner.language];
  const body = phrases[kind](description);
  const text = address.group && owner.name ? phrases.callOut(owner.name, body) : body;
  return { address, recipient: owner, kind, text, commitmentId: id };
}
