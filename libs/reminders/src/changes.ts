import { AWAITED_NOTICE, looksPasted, tell } from '@onduty/conversations';
import {
  following,
  freeText,
  instant,
  recipientName,
  setTimer,
  together,
  type ActionContext,
  type ActionResult,
  type Locale,
  type LogEvent,
  type Party,
} from '@onduty/kernel';
import { Chase } from '@onduty/language';
import { isSamePerson, nameForOthers } from '@onduty/people';
import { shorten } from '@onduty/text';
import { describeDuration, describeInstant, Recurrence } from '@onduty/time';
import { z } from 'zod';
import { describeDue } from './describe.js';
import { finishEarly } from './edits.js';
import { chaseInterval } from './firing.js';
import { messages } from './messages/index.js';
import { movePromise } from './promises.js';
import { readerOfAnswer } from './relay-reader.js';
import type { Commitment } from './state.js';
import { timesAhead } from './times-ahead.js';
import { isOutsideCommitment } from './visibility.js';
import { followingSpeaker } from './zones/following.js';

export const CommitmentChange = z.discriminatedUnion('kind', [
  /** Replaces the whole schedule: without `recurrence`, it no longer repeats. */
  z.object({
    kind: z.literal('move'),
    dueAt: instant,
    recurrence: Recurrence.optional(),
    chase: Chase.optional(),
  }),
  /** Says it again later. A repeating reminder keeps its schedule. */
  z.object({ kind: z.literal('snooze'), until: instant, chase: Chase.optional() }),
  z.object({ kind: z.literal('chase'), chase: Chase }),
  /** Ends a single reminder, or the latest occurrence of a repeating one. */
  z.object({ kind: z.literal('acknowledge') }),
  z.object({ kind: z.literal('cancel') }),
  /** What a colleague who was chased said, for the person who asked. It does not end it. */
  z.object({ kind: z.literal('answer'), words: freeText }),
]);
export type CommitmentChange = z.infer<typeof CommitmentChange>;

export function setsTime(change: CommitmentChange) {
  return change.kind === 'move' || change.kind === 'snooze';
}

export function applyChange(
  context: ActionContext,
  commitment: Commitment,
  change: CommitmentChange,
): ActionResult {
  const { emit, tick, locale } = context;
  const { id: commitmentId, recurrence, requester } = commitment;
  const what = shorten(commitment.description);
  if (commitment.kind === 'promise' && (change.kind === 'move' || change.kind === 'snooze')) {
    return movePromise(context, commitment, change.kind === 'move' ? change.dueAt : change.until);
  }
  const said = (line: string, ...facts: LogEvent[]) => ({ facts, lines: [line] });

  const say = messages[locale.language];
  switch (change.kind) {
    case 'move': {
      const schedule = followingSpeaker(context, commitment, change);
      const { dueAt } = schedule;
      const moved = emit('commitment.moved', { commitmentId, ...schedule });
      const timer = setTimer(following(moved, tick), commitmentId, 'due', Date.parse(dueAt));
      const when = describeDue(moved.data, locale);
      const forAnother = requester && !isOwner(context, commitment);
      const line = commitment.everyone
        ? say.group.made({ group: commitment.destination ?? say.group.everyone(), when, what })
        : forAnother
          ? say.relay.made({ colleague: recipientName(commitment.owner), when, what })
          : say.reminder.moved({ when, what });
      return { facts: [moved, timer], lines: [line, ...timesAhead(context, moved.data)] };
    }
    case 'snooze': {
      const snoozed = emit('commitment.snoozed', { commitmentId, until: change.until });
      const until = Date.parse(snoozed.data.until);
      const timer = setTimer(
        following(snoozed, tick),
        commitmentId,
        recurrence ? 'snooze' : 'due',
        until,
      );
      return said(
        say.reminder.snoozed({ when: describeInstant(until, locale), what }),
        snoozed,
        timer,
      );
    }
    case 'chase': {
      const firstAt = tick.now + chaseInterval(change.chase);
      const timers = commitment.unconfirmed ? [setTimer(emit, commitmentId, 'chase', firstAt)] : [];
      return together([
        chaseAlongside(context, commitment, change.chase),
        { facts: timers, lines: [] },
      ]);
    }
    case 'acknowledge': {
      if (recurrence && !commitment.unconfirmed) return finishEarly(context, commitment);
      const line = recurrence
        ? say.reminder.doneForNow({ what, next: describeInstant(commitment.dueAt, locale) })
        : say.reminder.done({ what });
      return said(line, emit('commitment.acknowledged', { commitmentId }));
    }
    case 'cancel':
      return said(say.reminder.cancelled({ what }), emit('commitment.cancelled', { commitmentId }));
    case 'answer':
      return { facts: [emit('commitment.answered', { commitmentId })], lines: [] };
  }
}

/** A chase that comes with a new time needs no timer: it starts when that time comes. */
export function chaseAlongside(
  { emit, locale }: ActionContext,
  { id }: Commitment,
  chase?: Chase,
): ActionResult {
  if (!chase) return { facts: [], lines: [] };
  return {
    facts: [emit('commitment.chase_set', { commitmentId: id, chase })],
    lines: [willChase(locale, chase)],
  };
}

export function willChase(locale: Locale, chase: Chase): string {
  return messages[locale.language].reminder.willChase({
    every: describeDuration(chaseInterval(chase), locale.language),
  });
}

function isOwner({ state, actor }: ActionContext, { owner }: Pick<Commitment, 'owner'>): boolean {
  return isSamePerson(state.config, actor, owner.person);
}

/** Tells the person who asked for a relay what their colleague did about it. */
export function reportBack(
  context: ActionContext,
  commitment: Commitment,
  change: CommitmentChange,
): ActionResult {
  const { requester } = commitment;
  if (!requester || !isOwner(context, commitment) || change.kind === 'chase') {
    return { facts: [], lines: [] };
  }
  const [colleague, what] = [recipientName(commitment.owner), shorten(commitment.description)];
  const audience = change.kind === 'answer' ? readerOfAnswer(context.state, commitment) : requester;
  const outsideText =
    isOutsideCommitment(context.state, commitment, audience.recipient.person) ||
    (change.kind === 'answer' && looksPasted(change.words));
  const report = tell(context, audience, { ...AWAITED_NOTICE, outsideText }, (locale) => {
    const say = messages[locale.language];
    switch (change.kind) {
      case 'acknowledge':
        return say.relay.confirmed({ colleague, what });
      case 'cancel':
        return say.relay.declined({ colleague, what });
      case 'move':
        return say.relay.putOff({ colleague, when: describeDue(change, locale), what });
      case 'snooze':
        return say.relay.putOff({
          colleague,
          when: describeInstant(Date.parse(change.until), locale),
          what,
        });
      case 'answer':
        return say.relay.answered({ colleague, what, hasWhat: what !== '', words: change.words });
    }
  });
  return { facts: [report], lines: [passedOn(context, requester)] };
}

/** Likewise for a change that `reportBack` has no words for. */
export function tellRequester(
  context: ActionContext,
  commitment: Pick<Commitment, 'requester' | 'owner' | 'description' | 'outsideText' | 'taskId'>,
  say: (locale: Locale, about: { colleague: string; what: string }) => string,
): ActionResult {
  const { requester, owner, description } = commitment;
  if (!requester || !isOwner(context, commitment)) return { facts: [], lines: [] };
  const outsideText = isOutsideCommitment(context.state, commitment, requester.recipient.person);
  const about = { colleague: recipientName(owner), what: shorten(description) };
  const report = tell(context, requester, { ...AWAITED_NOTICE, outsideText }, (locale) =>
    say(locale, about),
  );
  return { facts: [report], lines: [passedOn(context, requester)] };
}

export function passedOn({ state, locale }: ActionContext, to: Party): string {
  const requester = nameForOthers(state.config, to, locale);
  return messages[locale.language].relay.passedOn({ requester });
}
