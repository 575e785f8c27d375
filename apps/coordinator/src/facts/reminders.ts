import { toInstant, type ActionOf, type Chase, type LogEvent } from '@onduty/events';
import { isQuotedFrom } from '@onduty/speech';
import type { Commitment, Timer } from '@onduty/state';
import { nextOccurrence } from '@onduty/time';
import { AWAITED_NOTICE, setTimer, tell, undelivered, withdraw, type Scene } from '../scene.js';
import { nameOf, shorten, type Words } from '../words/words.js';

const HOUR_MS = 3_600_000;
const DEFAULT_CHASE_MS = HOUR_MS / 2;

export function chaseInterval(chase: Chase): number {
  return chase.everyMs ?? DEFAULT_CHASE_MS;
}

/** How long a delivery waits for an answer. Whoever asked for a relay wants to know the same day. */
function answerWithin({ requester }: Commitment): number {
  return (requester ? 4 : 24) * HOUR_MS;
}

export interface Firing {
  scene: Scene;
  timer: Timer;
  commitment: Commitment;
  /** What a model made of it, and why. */
  judgement: Pick<ActionOf<'FOLLOW_UP'>, 'reword' | 'drop'> & { reason?: string };
}

/** The facts that follow from a timer of a reminder or a relay. */
export function followUpReminder(firing: Firing): LogEvent[] {
  switch (firing.timer.purpose) {
    case 'due':
      if (firing.judgement.drop) return drop(firing);
      return [...trigger(firing), ...remind(firing), ...armChase(firing)];
    case 'snooze':
      return [...remind(firing), ...armChase(firing)];
    case 'chase':
      return chase(firing);
    default:
      return lapse(firing);
  }
}

/** Counting from now is what makes a repeat catch up once, however many it missed. */
function nextAfterNow({ scene, commitment: { recurrence } }: Firing): number | undefined {
  return recurrence && nextOccurrence(recurrence, scene.moment.now, scene.state.config.calendar);
}

function trigger(firing: Firing): LogEvent[] {
  const { scene, timer, commitment } = firing;
  const { emit, moment } = scene;
  const { id: commitmentId, recurrence } = commitment;
  const next = nextAfterNow(firing);
  const second = recurrence && nextOccurrence(recurrence, timer.dueAt, scene.state.config.calendar);
  return [
    emit('commitment.triggered', {
      commitmentId,
      nextDueAt: next === undefined ? undefined : toInstant(next),
      skippedFrom: second !== undefined && second <= moment.now ? toInstant(second) : undefined,
    }),
    next === undefined
      ? setTimer(emit, commitmentId, 'lapse', moment.now + answerWithin(commitment))
      : setTimer(emit, commitmentId, 'due', next),
  ];
}

/** Ends a single reminder, and leaves out one occurrence of a repeating one. */
function drop(firing: Firing): LogEvent[] {
  const { scene, commitment, judgement } = firing;
  const { emit, state } = scene;
  const { id: commitmentId, recurrence } = commitment;
  const next = nextAfterNow(firing);
  const withdrawals = withdraw(emit, undelivered(state, commitment));
  if (next === undefined) {
    return [
      ...withdrawals,
      emit('commitment.cancelled', { commitmentId, reason: judgement.reason }),
    ];
  }
  return [
    ...withdrawals,
    emit('commitment.moved', { commitmentId, dueAt: toInstant(next), recurrence }),
    setTimer(emit, commitmentId, 'due', next),
  ];
}

function remind({ scene, timer, commitment, judgement }: Firing): LogEvent[] {
  const waiting = undelivered(scene.state, commitment);
  // A channel that is down gets one reminder when it is back, not one for each occurrence.
  if (waiting.some(({ kind }) => kind === 'reminder')) return [];

  const { id: commitmentId, description, requester } = commitment;
  // A colleague did not choose the time, so their night is respected.
  const manner = requester
    ? ({ pace: 'awaited' } as const)
    : ({ pace: 'now', dueAt: toInstant(timer.dueAt) } as const);
  const reminder = tell(
    scene,
    partyOf(commitment),
    { kind: 'reminder', commitmentId, ...manner },
    (words) => {
      const asks = commitment.taskId === undefined ? 'due' : 'work';
      if (requester) return words.relay[asks](nameOf(requester.recipient), description);
      return callingOut(commitment, words, wordingOf(description, words, judgement.reword));
    },
  );
  return [...withdraw(scene.emit, waiting), reminder];
}

/** Words that leave out any of the subject could count as a delivery and remind of nothing. */
function wordingOf(description: string, words: Words, reword: string | undefined): string {
  const plain = words.reminder.due(description);
  if (reword === undefined) return plain;
  return isQuotedFrom(description, reword) ? reword : `${plain}\n${reword}`;
}

function armChase({ scene: { emit, moment }, commitment: { id, chase } }: Firing): LogEvent[] {
  return chase ? [setTimer(emit, id, 'chase', moment.now + chaseInterval(chase))] : [];
}

function chase(firing: Firing): LogEvent[] {
  const { scene, commitment } = firing;
  if (undelivered(scene.state, commitment).length > 0) return armChase(firing);
  // The reminder itself was refused or snoozed, so there is nothing to chase yet.
  if (!commitment.told) return [];
  // A pace that the person chose is something they wait for; any other is rationed.
  const chosen = commitment.chase?.everyMs !== undefined && !commitment.requester;
  const manner = {
    kind: 'chase',
    pace: chosen ? 'awaited' : 'initiative',
    commitmentId: commitment.id,
  } as const;
  const nudge = tell(scene, partyOf(commitment), manner, (words) =>
    callingOut(commitment, words, words.reminder.chase(commitment.description)),
  );
  return [nudge, ...armChase(firing)];
}

function lapse({ scene, commitment }: Firing): LogEvent[] {
  const { state, emit, moment } = scene;
  const { id: commitmentId, told, requester, answered } = commitment;
  // The wait counts from the delivery, which may have come long after the timer was set.
  const held = undelivered(state, commitment).find(({ phase }) => phase === 'waiting');
  const since = told?.firstAt ?? held?.notBefore;
  const answerBy = since === undefined ? moment.now : since + answerWithin(commitment);
  if (answerBy > moment.now) return [setTimer(emit, commitmentId, 'lapse', answerBy)];

  const reason = told ? 'unanswered' : 'undelivered';
  const lapsed = emit('commitment.lapsed', { commitmentId, reason });
  if (!requester || answered) return [lapsed];
  const report = tell(scene, requester, AWAITED_NOTICE, ({ relay }) =>
    relay[reason](nameOf(commitment.owner), shorten(commitment.description)),
  );
  return [lapsed, report];
}

export function partyOf({ owner, address }: Commitment) {
  return { recipient: owner, address };
}

function callingOut({ owner, address }: Commitment, words: Words, text: string): string {
  return address.group && owner.name ? words.callOut(owner.name, text) : text;
}
