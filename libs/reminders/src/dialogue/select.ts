import { MINUTE_MS } from '@onduty/kernel';
import {
  coverage,
  isSpecific,
  topicOf,
  type Change,
  type Reference,
  type Time,
} from '@onduty/language';
import { coversInstant, nextOccurrence } from '@onduty/time';
import { idsOf, type Exchange } from './exchange.js';
import { hasFallenDue, isOwn } from './ledger.js';
import type { Reminder } from './turn.js';

/** With less of its words found, a reminder is not even worth asking about. */
export const WEAK_MATCH = 0.5;

/** Only `sure` reminders are changed. The others are asked about. */
export interface Selection {
  reminders: Reminder[];
  sure: boolean;
}

const sure = (reminders: Reminder[]): Selection => ({ reminders, sure: true });
const unsure = (reminders: Reminder[]): Selection => ({ reminders, sure: false });
const single = (reminders: Reminder[]): Selection => ({ reminders, sure: reminders.length === 1 });

/** Reminders of one thing in one minute read alike in a list, and doing it finishes them all. */
export function singleJob(reminders: Reminder[]): Selection {
  const jobs = reminders.map(({ colleague, description, dueAt }) =>
    JSON.stringify([colleague, description, Math.floor(dueAt / MINUTE_MS)]),
  );
  return { reminders, sure: new Set(jobs).size === 1 };
}

const singleFor = ({ edit }: Change) => (edit.verb === 'acknowledge' ? singleJob : single);

/** The reminders that a request to change one could mean. */
export function select(talk: Exchange, change: Change, about: string[]): Selection {
  const { target, answersDelivery } = change;
  if (target.except) {
    const kept = select(talk, { ...change, target: target.except }, about);
    const whole = select(talk, { ...change, target: { ...target, except: undefined } }, about);
    if (!kept.sure || kept.reminders.length === 0) return unsure(whole.reminders);
    const keptIds = idsOf(kept.reminders);
    return { ...whole, reminders: whole.reminders.filter(({ id }) => !keptIds.includes(id)) };
  }
  if (!isSpecific(target)) return selectThat(talk, change, about);

  const open = talk.ledger.open();
  if (target.other) return selectOther(talk, about.length > 0 ? about : talk.focus);
  if (target.positions.length > 0) return selectListed(talk, target.positions, open);

  const selection = selectAmong(talk, target, open, singleFor(change));
  if (selection.sure || selection.reminders.length < 2 || !isFullMatch(target, selection)) {
    return selection;
  }
  const likelier = selection.reminders.filter((reminder) =>
    about.length > 0 ? about.includes(reminder.id) : answersDelivery && hasFallenDue(reminder),
  );
  return likelier.length === 1 ? sure(likelier) : selection;
}

/** By time and topic. */
export function selectAmong(
  talk: Exchange,
  target: Reference,
  pool: Reminder[],
  chooseOne = single,
): Selection {
  const { time, topic, scope, soonest } = target;
  const inTime = time ? pool.filter(({ dueAt }) => covers(talk, time, dueAt)) : pool;
  const matches = inTime.filter((reminder) => topic.length === 0 || score(topic, reminder) === 1);

  if (matches.length === 0) {
    const near = pool.filter((reminder) => score(topic, reminder) >= WEAK_MATCH);
    return unsure(near.length > 0 || !time ? near : inTime);
  }
  if (soonest) return single(matches.filter(({ status }) => status === 'pending').slice(0, 1));
  // "Cancel tomorrow's" does not plainly mean every day after it as well.
  if (time && matches.some((reminder) => outlasts(talk, time, reminder))) return unsure(matches);
  return scope === 'one' ? chooseOne(matches) : sure(matches);
}

/** The reminders that "I called Sam" could finish. */
export function selectReported(talk: Exchange, topic: string[]): Selection {
  const fits = talk.ledger
    .open()
    .filter(isOwn)
    .map((reminder) => {
      const words = wordsOf(reminder);
      return { reminder, said: coverage(topic, words), covered: coverage(words, topic) };
    });
  const delivered = fits.filter(({ reminder }) => hasFallenDue(reminder));
  const remindersOf = (chosen: typeof fits) => chosen.map(({ reminder }) => reminder);

  const answered = delivered.filter(({ said, covered }) => said === 1 || covered === 1);
  if (answered.length > 0) return singleJob(remindersOf(answered));
  const early = fits.filter(({ said, covered }) => said === 1 && covered === 1);
  if (early.length > 0) return singleJob(remindersOf(early));
  return unsure(
    remindersOf(
      fits.filter(
        (fit) => fit.said === 1 || (hasFallenDue(fit.reminder) && fit.said >= WEAK_MATCH),
      ),
    ),
  );
}

/** "The other one" is certain only when one was spoken of and one remains. */
export function selectOther(talk: Exchange, spokenOf: string[]): Selection {
  const open = talk.ledger.open();
  if (spokenOf.length !== 1) return unsure(open);
  const others = open.filter(({ id }) => !spokenOf.includes(id));
  const followsList = talk.listed.length > 1 && spokenOf.every((id) => talk.listed.includes(id));
  return single(followsList ? others.filter(({ id }) => talk.listed.includes(id)) : others);
}

/** Undefined when a position is off the list. */
export function atPositions(listed: string[], positions: number[]): string[] | undefined {
  const ids = positions.map((position) =>
    position === 0 ? undefined : listed.at(position > 0 ? position - 1 : position),
  );
  return ids.every((id) => id !== undefined) ? ids : undefined;
}

export function covers(talk: Exchange, { when, said }: Time, instant: number): boolean {
  const { zone, calendar } = talk.situation;
  return coversInstant(when, instant, { now: Date.parse(said.saidAt), zone, calendar });
}

export function score(topic: string[], reminder: Reminder): number {
  return topic.length === 0 ? 0 : coverage(topic, wordsOf(reminder));
}

/** Every request of a burst may search the same thousand reminders. */
const wordsByReminder = new WeakMap<Reminder, string[]>();

function wordsOf(reminder: Reminder): string[] {
  const words =
    wordsByReminder.get(reminder) ?? topicOf(`${reminder.colleague ?? ''} ${reminder.description}`);
  wordsByReminder.set(reminder, words);
  return words;
}

function selectThat(talk: Exchange, change: Change, about: string[]): Selection {
  const { target, answersDelivery, edit } = change;
  const choose = target.scope === 'one' ? singleFor(change) : sure;
  const { ledger } = talk;
  // A bare "done" speaks for nobody else.
  const mayMean = (reminder: Reminder) => edit.verb !== 'acknowledge' || isOwn(reminder);
  const pool = () =>
    ledger
      .open()
      .filter(mayMean)
      .filter((each) => !answersDelivery || hasFallenDue(each));

  if (target.scope === 'all') {
    return sure(edit.verb === 'cancel' ? ledger.open() : pool());
  }
  // A reply to a reminder that is gone must not fall on another.
  if (about.length > 0) return choose(ledger.find(about).filter(mayMean));

  const focus = ledger.find(talk.focus).filter(mayMean);
  if (answersDelivery) {
    const answered = focus.filter(({ id }) => ledger.hadFired(id));
    if (answered.length > 0) return choose(answered);
    // A repeated "done" must not fall on the next one either.
    const focusIsGone = talk.focus.length > focus.length;
    if (pool().length > 0) return focusIsGone ? unsure(pool()) : choose(pool());
  }
  if (focus.length > 0) return choose(focus);
  if (answersDelivery && edit.verb !== 'cancel') return unsure([]);
  return talk.focus.length > 0 || target.scope === 'those'
    ? unsure(ledger.open())
    : single(ledger.open());
}

function selectListed(talk: Exchange, positions: number[], open: Reminder[]): Selection {
  const [focused, ...alsoFocused] = talk.focus;
  const meansLatest = positions.length === 1 && positions[0] === -1 && alsoFocused.length === 0;
  if (meansLatest && focused && !talk.listed.includes(focused)) {
    const latest = talk.ledger.find([focused]);
    if (latest.length > 0) return sure(latest);
  }
  const ids = atPositions(talk.listed, positions);
  return ids ? sure(talk.ledger.find(ids)) : unsure(open);
}

function isFullMatch({ topic }: Reference, { reminders }: Selection): boolean {
  return topic.length > 0 && reminders.every((reminder) => score(topic, reminder) === 1);
}

function outlasts(talk: Exchange, time: Time, { recurrence, dueAt }: Reminder): boolean {
  const next = recurrence && nextOccurrence(recurrence, dueAt, talk.situation.calendar);
  return next !== undefined && !covers(talk, time, next);
}
