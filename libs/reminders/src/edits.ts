import {
  setTimer,
  toInstant,
  type ActionContext,
  type ActionResult,
  type Locale,
} from '@onduty/kernel';
import { shorten } from '@onduty/text';
import { describeInstant } from '@onduty/time';
import { messages } from './messages/index.js';
import { coversAwaited, only, scheduleWith, type Exception } from './occurrences.js';
import type { Commitment } from './state.js';

/** `commitment` is as the facts leave it, and absent if they end it. */
export type Edited = ActionResult & { commitment?: Commitment };

export function reword(
  { emit, locale }: ActionContext,
  commitment: Commitment,
  description: string,
  outsideText?: true,
): Edited {
  const when = describeInstant(commitment.dueAt, locale);
  const isPending = commitment.status === 'pending';
  return {
    facts: [emit('commitment.reworded', { commitmentId: commitment.id, description, outsideText })],
    lines: [
      messages[locale.language].reminder.reworded({ isPending, when, what: shorten(description) }),
    ],
    commitment: { ...commitment, description },
  };
}

/** Skips or moves some occurrences of a repeat, and leaves the rest. */
export function makeExceptions(
  context: ActionContext,
  commitment: Commitment,
  exceptions: Exception[],
): Edited {
  const { state, emit, tick, locale } = context;
  const commitmentId = commitment.id;
  const say = messages[locale.language].occurrence;
  const what = shorten(commitment.description);
  const lines = exceptions.map((one) =>
    say.changed({ change: describeException(one, locale), what }),
  );

  const schedule = scheduleWith(commitment, exceptions, tick.now, state.config.calendar);
  if (!schedule) {
    const facts = [emit('commitment.cancelled', { commitmentId })];
    return { facts, lines: [...lines, say.noneLeft()] };
  }
  const { dueAt, recurrence } = schedule;
  const aheadOnly = !coversAwaited(commitment, exceptions) || undefined;
  return {
    facts: [
      emit('commitment.moved', { commitmentId, dueAt: toInstant(dueAt), recurrence, aheadOnly }),
      setTimer(emit, commitmentId, 'due', dueAt),
    ],
    lines: [...lines, say.restStays({ next: describeInstant(dueAt, locale) })],
    commitment: { ...commitment, ...schedule },
  };
}

/** "Done" before a repeat's next occurrence: that one does not come, and the others do. */
export function finishEarly(context: ActionContext, commitment: Commitment): ActionResult {
  const { state, emit, tick, locale } = context;
  const { id: commitmentId, dueAt } = commitment;
  const say = messages[locale.language];
  const what = shorten(commitment.description);
  const next = scheduleWith(commitment, [only(dueAt)], tick.now, state.config.calendar);
  const line = say.occurrence.doneEarly({ when: describeInstant(dueAt, locale), what });
  const done = emit('commitment.acknowledged', { commitmentId, early: toInstant(dueAt) });
  const moved = emit('commitment.moved', {
    commitmentId,
    dueAt: toInstant(next?.dueAt ?? dueAt),
    recurrence: next?.recurrence,
  });
  if (!next) return { facts: [moved, done], lines: [line, say.occurrence.noneLeft()] };
  return {
    facts: [done, moved, setTimer(emit, commitmentId, 'due', next.dueAt)],
    lines: [line, say.occurrence.restStays({ next: describeInstant(next.dueAt, locale) })],
  };
}

export function describeException({ from, to, movedTo }: Exception, locale: Locale): string {
  const say = messages[locale.language].occurrence;
  const shown = (at: string) => describeInstant(Date.parse(at), locale);
  if (movedTo !== undefined) return say.moved({ from: shown(from), to: shown(movedTo) });
  if (from === to) return say.skipped({ when: shown(from) });
  return say.skippedSeveral({ from: shown(from), to: shown(to) });
}
