import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import {
  HOUR_MS,
  recipientName,
  setTimer,
  toInstant,
  type ActionContext,
  type ActionOf,
  type Locale,
  type LogEvent,
  type Timer,
} from '@onduty/kernel';
import type { Chase } from '@onduty/language';
import { inPresentZone, nameForOthers } from '@onduty/people';
import { isQuotedFrom, shorten } from '@onduty/text';
import { nextOccurrence } from '@onduty/time';
import { messages } from './messages/index.js';
import { nameOfReader } from './relay-reader.js';
import { partyOf, type Commitment } from './state.js';
import { isOutsideCommitment } from './visibility.js';

const DEFAULT_CHASE_MS = HOUR_MS / 2;

export function chaseInterval(chase: Chase): number {
  return chase.everyMs ?? DEFAULT_CHASE_MS;
}

/** How long a delivery waits for an answer. Whoever asked for a relay wants to know the same day. */
function answerWithin({ requester }: Commitment): number {
  return (requester ? 4 : 24) * HOUR_MS;
}

export interface Firing {
  context: ActionContext;
  timer: Timer;
  commitment: Commitment;
  /** What a model made of it, and why. */
  judgement: Pick<ActionOf<'FOLLOW_UP'>, 'reword' | 'drop' | 'holds' | 'outsideText'> & {
    reason?: string;
  };
}

/** The facts that follow from a timer of a reminder or a relay. */
export function followUpReminder(firing: Firing): LogEvent[] {
  switch (firing.timer.purpose) {
    case 'due':
      if (firing.judgement.drop) return [...drop(firing), ...ownUpToDrop(firing)];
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
function nextAfterNow({ context, commitment: { recurrence } }: Firing): number | undefined {
  return recurrence && nextOccurrence(recurrence, context.tick.now, context.state.config.calendar);
}

function trigger(firing: Firing): LogEvent[] {
  const { context, timer, commitment } = firing;
  const { emit, tick } = context;
  const { id: commitmentId, recurrence } = commitment;
  const next = nextAfterNow(firing);
  const second =
    recurrence && nextOccurrence(recurrence, timer.dueAt, context.state.config.calendar);
  return [
    emit('commitment.triggered', {
      commitmentId,
      nextDueAt: next === undefined ? undefined : toInstant(next),
      skippedFrom: second !== undefined && second <= tick.now ? toInstant(second) : undefined,
    }),
    next === undefined
      ? setTimer(emit, commitmentId, 'lapse', tick.now + answerWithin(commitment))
      : setTimer(emit, commitmentId, 'due', next),
  ];
}

/** Ends a single reminder, and leaves out one occurrence of a repeating one. */
function drop(firing: Firing): LogEvent[] {
  const { context, commitment, judgement } = firing;
  const { emit, state } = context;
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

/** A model may have misread its owner. Only one with a condition was asked for with silence in mind. */
function ownUpToDrop({ context, commitment }: Firing): LogEvent[] {
  if (commitment.condition) return [];
  const { description: what, recurrence } = commitment;
  const outsideText = outsideTextOf(context, commitment);
  return [
    tell(context, partyOf(commitment), { kind: 'notice', pace: 'now', outsideText }, (locale) => {
      const say = messages[locale.language].reminder;
      return callingOut(
        commitment,
        locale,
        recurrence ? say.skipped({ what }) : say.dropped({ what }),
      );
    }),
  ];
}

function remind({ context, timer, commitment, judgement }: Firing): LogEvent[] {
  const waiting = undelivered(context.state, commitment);
  // A channel that is down gets one reminder when it is back, not one for each occurrence.
  if (waiting.some(({ kind }) => kind === 'reminder')) return [];

  const { id: commitmentId, description, requester } = commitment;
  // A colleague did not choose the time, so their night is respected.
  const pace = requester ? 'awaited' : 'now';
  // Work that is handed to a person was promised for no time.
  const dueAt = commitment.taskId === undefined ? toInstant(timer.dueAt) : undefined;
  const outsideText = judgement.outsideText ?? outsideTextOf(context, commitment);
  const reminder = tell(
    context,
    inPresentZone(context.state, partyOf(commitment), context.tick.now),
    { kind: 'reminder', commitmentId, pace, dueAt, outsideText },
    (locale) => {
      if (commitment.everyone) {
        const from = nameForOthers(context.state.config, partyOf(commitment), locale);
        return messages[locale.language].group.due({ from, what: description });
      }
      const first = commitment.taskId === undefined ? 'due' : 'work';
      const asks = commitment.condition?.kind === 'unanswered' ? 'stillWaiting' : first;
      if (requester)
        return relayText(
          context,
          commitment,
          locale,
          messages[locale.language].relay[asks]({
            requester: nameForOthers(context.state.config, requester, locale),
            what: description,
          }),
        );
      return callingOut(commitment, locale, wordingOf(description, locale, judgement.reword));
    },
  );
  return [...withdraw(context.emit, waiting), reminder];
}

function outsideTextOf({ state }: ActionContext, commitment: Commitment): true | undefined {
  return isOutsideCommitment(state, commitment, commitment.owner.person) || undefined;
}

/** A reply that quotes it is passed on unasked, so every such message says who will read that. */
function relayText(
  { state }: ActionContext,
  relay: Commitment,
  locale: Locale,
  request: string,
): string {
  const say = messages[locale.language];
  const reader = nameOfReader(state, relay, locale);
  return `${request}\n${relay.taskId === undefined ? say.relay.howToReply({ reader }) : say.relay.howToReport({ reader })}`;
}

/** Words that leave out any of the subject could count as a delivery and remind of nothing. */
function wordingOf(description: string, locale: Locale, reword: string | undefined): string {
  const plain = messages[locale.language].reminder.due({
    what: description,
    hasWhat: description !== '',
  });
  if (reword === undefined) return plain;
  return isQuotedFrom(description, reword) ? reword : `${plain}\n${reword}`;
}

function armChase({ context: { emit, tick }, commitment: { id, chase } }: Firing): LogEvent[] {
  return chase ? [setTimer(emit, id, 'chase', tick.now + chaseInterval(chase))] : [];
}

function chase(firing: Firing): LogEvent[] {
  const { context, commitment } = firing;
  if (undelivered(context.state, commitment).length > 0) return armChase(firing);
  // The reminder itself was refused or snoozed, so there is nothing to chase yet.
  if (!commitment.told) return [];
  // A pace that the person chose is something they wait for; any other is rationed.
  const chosen = commitment.chase?.everyMs !== undefined && !commitment.requester;
  const manner = {
    kind: 'chase',
    pace: chosen ? 'awaited' : 'initiative',
    commitmentId: commitment.id,
    outsideText: outsideTextOf(context, commitment),
  } as const;
  const { requester, description } = commitment;
  const nudge = tell(context, partyOf(commitment), manner, (locale) =>
    requester
      ? relayText(
          context,
          commitment,
          locale,
          messages[locale.language].relay.stillWaiting({
            requester: nameForOthers(context.state.config, requester, locale),
            what: description,
          }),
        )
      : callingOut(
          commitment,
          locale,
          messages[locale.language].reminder.chase({ what: description }),
        ),
  );
  return [nudge, ...armChase(firing)];
}

function lapse({ context, commitment }: Firing): LogEvent[] {
  const { state, emit, tick } = context;
  const { id: commitmentId, told, requester, answered } = commitment;
  // The wait counts from the delivery, which may have come long after the timer was set.
  const held = undelivered(state, commitment).find(({ phase }) => phase === 'waiting');
  const since = told?.firstAt ?? held?.notBefore;
  const answerBy = since === undefined ? tick.now : since + answerWithin(commitment);
  if (answerBy > tick.now) return [setTimer(emit, commitmentId, 'lapse', answerBy)];

  const reason = told ? 'unanswered' : 'undelivered';
  const lapsed = emit('commitment.lapsed', { commitmentId, reason });
  if (!requester || answered) return [lapsed];
  const report = tell(context, requester, AWAITED_NOTICE, ({ language }) =>
    messages[language].relay[reason]({
      colleague: recipientName(commitment.owner),
      what: shorten(commitment.description),
    }),
  );
  return [lapsed, report];
}

function callingOut({ owner, address }: Commitment, locale: Locale, text: string): string {
  return address.group && owner.name
    ? messages[locale.language].callOut({ name: owner.name, text })
    : text;
}
