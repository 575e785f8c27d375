import { tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import { join } from '@onduty/i18n';
import {
  HOUR_MS,
  setTimer,
  type ActionContext,
  type Employee,
  type Locale,
  type LogEvent,
  type Timer,
} from '@onduty/kernel';
import { nameOf } from '@onduty/people';
import { describeInstant } from '@onduty/time';
import { messages } from '../messages/index.js';
import { GRACE_MS, lapsePromise } from '../promises.js';
import { nameOfReader } from '../relay-reader.js';
import { partyOf, type Commitment } from '../state.js';
import { isOutsideCommitment } from '../visibility.js';
import { digestAwaiting, relaysOf } from './state.js';

/** For so long after the digest, an answer still follows it. */
const LATE_ANSWERS_MS = 4 * HOUR_MS;
/** A nudge is not put off by less than this. */
const NUDGE_PRECISION_MS = 60_000;

/** At the deadline, or once nobody is left to answer. Only its receipt ends the promise. */
export function followUpDigest(
  context: ActionContext,
  digest: Commitment,
  timer: Timer,
): LogEvent[] {
  if (timer.purpose !== 'due') return lapsePromise(context, digest);
  const { state, emit, tick } = context;
  // Its requester chose the deadline, and not the hour at which the last answer came.
  const pace = tick.now < digest.dueAt ? 'awaited' : 'now';
  const manner = { kind: 'notice', pace, outsideText: true } as const;
  return [
    tell(context, partyOf(digest), { ...manner, fulfils: [digest.id] }, (locale) =>
      digestText(state, digest, locale),
    ),
    emit('commitment.triggered', { commitmentId: digest.id }),
    setTimer(emit, digest.id, 'lapse', tick.now + GRACE_MS),
    ...relaysOf(state, digest).flatMap((relay) => [
      ...withdraw(emit, undelivered(state, relay)),
      relay.told
        ? setTimer(emit, relay.id, 'lapse', tick.now + LATE_ANSWERS_MS)
        : end(context, relay),
    ]),
  ];
}

function digestText(state: Employee, digest: Commitment, { language }: Locale): string {
  const say = messages[language].digest;
  const answers: string[] = [];
  const silent: string[] = [];
  const unreached: string[] = [];
  for (const { person, relayId } of digest.asked ?? []) {
    const name = nameOf(state.config, person);
    const relay = state.commitments.all.get(relayId ?? '');
    if (relay?.answer) answers.push(`**${name}**\n${relay.answer.words}`);
    else if (relayId === undefined || (relay && !relay.told)) unreached.push(name);
    else silent.push(name);
  }
  const missing = [
    ...(silent.length > 0 ? [say.silent({ names: join(silent, 'and', language) })] : []),
    ...(unreached.length > 0 ? [say.unreached({ names: join(unreached, 'and', language) })] : []),
  ];
  const heading = say.heading({ what: digest.description });
  return [heading, ...answers, missing.join('\n')].filter(Boolean).join('\n\n');
}

/** One person is asked, nudged once, and in the end let go. */
export function followUpQuestion(
  context: ActionContext,
  relay: Commitment,
  timer: Timer,
): LogEvent[] {
  const { state, emit, tick } = context;
  const digest = digestAwaiting(state, relay);
  if (timer.purpose === 'lapse') return [end(context, relay)];
  if (!digest || relay.answered) return [];

  // Halfway from when they got the question, which their quiet hours may put off.
  const nudgeAt = Math.round(((relay.told?.firstAt ?? tick.now) + digest.dueAt) / 2);
  const nudgeLater = () => setTimer(emit, relay.id, 'chase', nudgeAt);
  if (timer.purpose === 'due') {
    const triggered = emit('commitment.triggered', { commitmentId: relay.id });
    return [triggered, ask(context, relay, digest, 'reminder'), nudgeLater()];
  }
  if (nudgeAt - tick.now > NUDGE_PRECISION_MS) return [nudgeLater()];
  return relay.told ? [ask(context, relay, digest, 'chase')] : [];
}

function ask(
  context: ActionContext,
  relay: Commitment,
  digest: Commitment,
  kind: 'reminder' | 'chase',
): LogEvent {
  const { state } = context;
  const outsideText = isOutsideCommitment(state, relay, relay.owner.person) || undefined;
  const manner = { kind, pace: 'awaited', commitmentId: relay.id, outsideText } as const;
  return tell(context, partyOf(relay), manner, (locale) => {
    const say = messages[locale.language].digest;
    const request = say[kind === 'chase' ? 'nudge' : 'question']({
      requester: nameOf(state.config, digest.owner.person),
      when: describeInstant(digest.dueAt, locale),
      what: relay.description,
    });
    return `${request}\n${say.howToAnswer({ reader: nameOfReader(state, relay, locale) })}`;
  });
}

function end({ emit }: ActionContext, { id: commitmentId, answered }: Commitment): LogEvent {
  return answered
    ? emit('commitment.acknowledged', { commitmentId })
    : emit('commitment.cancelled', { commitmentId, reason: 'the digest went out without it' });
}
