import { undelivered, withdraw } from '@onduty/delivery';
import {
  setTimer,
  together,
  toInstant,
  type ActionContext,
  type ActionResult,
  type LogEvent,
} from '@onduty/kernel';
import { shorten } from '@onduty/text';
import { describeInstant, nextOccurrence } from '@onduty/time';
import { tellRequester } from '../changes.js';
import { describeDue } from '../describe.js';
import { messages } from '../messages/index.js';
import { aheadOf } from '../occurrences.js';
import type { Before, Change, Changed, Commitment } from '../state.js';

/** Puts one reminder back as it was, or says why that cannot be. */
export function restore(
  context: ActionContext,
  change: Change,
  id: string,
  { act, before, ends, isAheadOnly }: Changed,
): ActionResult {
  const { state, emit, locale } = context;
  const say = messages[locale.language].undo;
  const current = state.commitments.all.get(id);
  const what = shorten((current ?? before)?.description ?? '');
  const cannot = (line: string) => ({ facts: [], lines: [line] });
  if (!current && !ends) return cannot(say.hasEnded({ what }));
  if (current && (current.changeId ?? change.id) !== change.id)
    return cannot(say.changedSince({ what }));
  if (!before) return current ? unset(context, current) : cannot(say.hasEnded({ what }));

  if (act === 'reword') {
    const { description, outsideText } = before;
    return {
      facts: [emit('commitment.reworded', { commitmentId: id, description, outsideText })],
      lines: [say.reworded({ what: shorten(description) })],
    };
  }

  const dueAt = dueAtAgain(context, before, current);
  if (dueAt === undefined)
    return cannot(say.timePassed({ when: describeInstant(before.dueAt, locale), what }));
  // A repeat that has come round since awaits an answer to that occurrence, and not to the old one.
  const hasComeRound =
    current?.recurrence !== undefined &&
    (current.lastDueAt ?? 0) > change.at &&
    current.unconfirmed;
  const keepsOccurrence = current?.status === before.status && (isAheadOnly || hasComeRound);
  const facts = keepsOccurrence
    ? restoredAhead(context, before, dueAt, hasComeRound ? current : before)
    : restoredWhole(context, before, dueAt, current);
  return together([
    { facts, lines: restoredLines(context, before, dueAt) },
    tellRequester(context, before, ({ language }, about) =>
      messages[language].relay.tookBack(about),
    ),
  ]);
}

function unset({ state, emit, locale }: ActionContext, made: Commitment): ActionResult {
  const say = messages[locale.language].undo;
  const waiting = undelivered(state, made);
  const hasGoneOut =
    made.lastDueAt !== undefined && waiting.every(({ phase }) => phase === 'sending');
  return {
    facts: [...withdraw(emit, waiting), emit('commitment.cancelled', { commitmentId: made.id })],
    lines: [
      say.unset({ what: shorten(made.description) }),
      ...(hasGoneOut ? [say.hasGoneOut()] : []),
    ],
  };
}

/** Undefined if it was waiting for a time that has passed, and has no later one. */
function dueAtAgain({ state, tick }: ActionContext, before: Before, current?: Commitment) {
  if (before.status !== 'pending') return before.dueAt;
  const after = current?.recurrence ? aheadOf(current, tick.now) : tick.now;
  if (before.dueAt > after) return before.dueAt;
  return before.recurrence && nextOccurrence(before.recurrence, after, state.config.calendar);
}

function termsOf(before: Before, dueAt: number, lastDueAt: number | undefined) {
  const { id, kind, description, outsideText, owner, address, requester, recurrence } = before;
  const { chase, condition, sourceEventId, everyone, destination, status } = before;
  return {
    commitmentId: id,
    kind,
    description,
    outsideText,
    sourceEventId,
    owner,
    address,
    requester,
    everyone,
    destination,
    status,
    recurrence,
    chase,
    condition,
    dueAt: toInstant(dueAt),
    lastDueAt: lastDueAt === undefined ? undefined : toInstant(lastDueAt),
  };
}

function restoredAhead(
  { emit }: ActionContext,
  before: Before,
  dueAt: number,
  { lastDueAt }: { lastDueAt?: number },
): LogEvent[] {
  return [
    emit('commitment.restored', { ...termsOf(before, dueAt, lastDueAt), aheadOnly: true }),
    ...(before.status === 'pending' ? [setTimer(emit, before.id, 'due', dueAt)] : []),
  ];
}

function restoredWhole(
  { state, emit, tick }: ActionContext,
  before: Before,
  dueAt: number,
  current?: Commitment,
): LogEvent[] {
  const { id, told, answered, inherited, wakes, wasUnsent } = before;
  const toldAt = told && {
    ...told,
    firstAt: toInstant(told.firstAt),
    lastAt: toInstant(told.lastAt),
  };
  const restored = emit('commitment.restored', {
    ...termsOf(before, dueAt, before.lastDueAt),
    unconfirmed: before.unconfirmed ? { told: toldAt, answered, inherited } : undefined,
  });
  // The change withdrew the reminder on its way, so it is said now.
  const timers = { ...wakes, ...(wasUnsent && { snooze: tick.now }) };
  return [
    ...withdraw(emit, current ? undelivered(state, current) : []),
    restored,
    ...(before.status === 'pending' ? [setTimer(emit, id, 'due', dueAt)] : []),
    ...(['snooze', 'chase', 'lapse'] as const).flatMap((purpose) => {
      const at = timers[purpose];
      return at === undefined ? [] : setTimer(emit, id, purpose, Math.max(at, tick.now));
    }),
  ];
}

function restoredLines({ locale }: ActionContext, before: Before, dueAt: number): string[] {
  const say = messages[locale.language].undo;
  const what = shorten(before.description);
  if (before.status !== 'pending') return [say.openAgain({ what })];
  const when = describeDue({ dueAt: toInstant(dueAt), recurrence: before.recurrence }, locale);
  const missed =
    dueAt > before.dueAt ? [say.oneHasPassed({ when: describeInstant(before.dueAt, locale) })] : [];
  return [say.restored({ when, what }), ...missed];
}
