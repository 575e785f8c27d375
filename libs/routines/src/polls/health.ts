import { following, toInstant, type Cause, type LogEvent, type Tick } from '@onduty/kernel';
import { asPlainText } from '@onduty/text';
import {
  keeperMessages,
  propose,
  keeperNotice,
  type RoutineContext,
} from '../processor/context.js';

/** Shorter than the shortest interval, so that polls do not overlap. */
export const POLL_WITHIN_MS = 2 * 60_000;
const FAILURES_BEFORE_SPEAKING = 5;
const LONGEST_WAIT_MS = 6 * 3_600_000;

export function pollFailed(
  context: RoutineContext,
  cause: Cause,
  { reason, retryAfterMs }: { reason: string; retryAfterMs?: number },
  tick: Tick,
): LogEvent[] {
  const { name, polling } = context.routine;
  const retryAt = retryAfterMs
    ? toInstant(tick.now + Math.min(retryAfterMs, LONGEST_WAIT_MS))
    : undefined;
  const failed = following(cause, tick)('poll.failed', { routine: name, reason, retryAt });
  if (polling.failures + 1 !== FAILURES_BEFORE_SPEAKING) return [failed];

  const notice = keeperNotice(context, (say) =>
    say.pollFailing({ name, times: FAILURES_BEFORE_SPEAKING, why: asPlainText(reason) }),
  );
  return [failed, ...propose(failed, tick, [notice])];
}

/** A read that is always partial misses things as surely as one that fails. */
export function pollAnswered(
  context: RoutineContext,
  cause: Cause,
  incomplete: string | undefined,
  tick: Tick,
): LogEvent[] {
  if (incomplete === undefined) return pollRecovered(context, cause, tick);
  return pollFailed(
    context,
    cause,
    { reason: keeperMessages(context).inPart({ why: incomplete }) },
    tick,
  );
}

/** Whoever was told that it fails is told that it works. */
function pollRecovered(context: RoutineContext, cause: Cause, tick: Tick): LogEvent[] {
  const { name, polling } = context.routine;
  if (polling.failures < FAILURES_BEFORE_SPEAKING) return [];
  return propose(cause, tick, [keeperNotice(context, (say) => say.pollRecovered({ name }))]);
}

/** What was read is somebody else's words, so it has not even the routine's authority. */
export function fromOutside(cause: Cause, tick: Tick) {
  return following({ ...cause, origin: { kind: 'outside' } }, tick);
}

/** A later poll, an edit or a removal makes an answer stale. Nothing has moved, so nothing is lost. */
export function isOvertaken({ state, routine }: RoutineContext, poll: LogEvent): boolean {
  return state.routines.all.get(routine.name)?.polling.id !== poll.id;
}
