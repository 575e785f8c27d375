import { join } from '@onduty/i18n';
import type { LogEvent, Tick } from '@onduty/kernel';
import { describeInstant } from '@onduty/time';
import type { SkipReason } from '../events.js';
import { keeperOf } from '../parties.js';
import { freshCause, keeperMessages, propose, type RoutineContext } from '../processor/context.js';

/** The reason for a skip, if the occurrence fell due before the routine's last pause ended. */
export function pauseAt(
  { routine: { resumed } }: RoutineContext,
  at: number,
): SkipReason | undefined {
  return resumed && at <= resumed.at ? resumed.from : undefined;
}

/** Tells the keeper which occurrences of a pause these events run, and which they skip. */
export function reportPause(context: RoutineContext, events: LogEvent[], tick: Tick): LogEvent[] {
  const ran = events.find((event) => event.type === 'run.queued')?.data.occurrence;
  const skipped = events.flatMap(({ type, data }) =>
    type === 'run.skipped' && data.reason !== 'day_off' ? data : [],
  );
  const [first, last] = [skipped[0]?.occurrence, skipped.at(-1)];
  const earliest = first ?? ran;
  if (earliest === undefined || !pauseAt(context, Date.parse(earliest))) return [];

  const { state, routine } = context;
  const say = keeperMessages(context).pause;
  const { language, zone } = keeperOf(state, routine).recipient;
  const when = (at: string) => describeInstant(Date.parse(at), { now: tick.now, language, zone });
  const sentences = [say.fellDue({ name: routine.name })];
  if (ran !== undefined) sentences.push(say.running({ at: when(ran) }));
  if (first !== undefined && last) {
    const through = last.through ?? last.occurrence;
    sentences.push(
      through === first
        ? say.skipped({ at: when(first) })
        : say.skippedFrom({ first: when(first), last: when(through) }),
    );
  }
  // After an overlap the earlier run is still to report, and after a restore it may have.
  if (last && ran === undefined && last.reason === routine.resumed?.from) {
    sentences.push(say.askAgain({ name: routine.name }));
  }
  const text = join(sentences, 'sentence', language);
  return propose(freshCause(context, tick), tick, [{ type: 'TELL_KEEPER', text }]);
}
