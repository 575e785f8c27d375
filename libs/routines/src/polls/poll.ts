import {
  following,
  WATCHED,
  type Cause,
  type JobResult,
  type LogEvent,
  type Tick,
} from '@onduty/kernel';
import { isGranted } from '../grants.js';
import { ownItems } from '../own-source.js';
import {
  freshCause,
  keeperMessages,
  type DueJob,
  type RoutineContext,
} from '../processor/context.js';
import type { RoutineEffect } from '../processor/effects.js';
import { pullAwaitedBy } from '../pulls.js';
import { obstacleTo } from '../runs/start.js';
import { nextPollAt } from '../state.js';
import { answeringAsker } from './asker.js';
import { diaryEffect } from './diary.js';
import { pollFailed } from './health.js';
import { mergeEffect } from './merge.js';
import { recordWatchRead, watchEffect } from './watch.js';

export function pollJob(context: RoutineContext): DueJob | undefined {
  const { state, routine } = context;
  if (!('everyMs' in routine.spec) || state.governance.paused) return undefined;
  const at = routine.asked.length > 0 ? 0 : nextPollAt(routine);
  return at === undefined ? at : { at, act: (tick) => poll(context, tick) };
}

function poll(context: RoutineContext, tick: Tick): JobResult<RoutineEffect> {
  const { name, spec, asked } = context.routine;
  const cause: Cause = { ...freshCause(context, tick), ...(asked[0] && { id: asked[0].id }) };
  const started = following(cause, tick)('poll.started', { routine: name });
  const withAnswer = answeringAsker(context, started);
  const without = (events: LogEvent[]) => ({ events: [started, ...withAnswer(events, tick)] });

  const reason = obstacleTo(context);
  if (reason !== undefined) return without(pollFailed(context, started, { reason }, tick));
  if (spec.kind === 'diary')
    return { events: [started], effect: diaryEffect(context, spec, started) };
  if (spec.kind !== 'watch') throw new Error(`${name} is not polled`);

  if (!isGranted(context.state.config, context.routine, WATCHED, spec.source))
    return without(
      pollFailed(context, started, { reason: keeperMessages(context).notGranted() }, tick),
    );
  const pull = pullAwaitedBy(spec);
  if (pull) return { events: [started], effect: mergeEffect(context, spec, pull, started) };
  if (spec.source.kind !== 'own')
    return { events: [started], effect: watchEffect(context, spec, started) };
  const items = ownItems(context, spec.source.include, tick.now);
  return without(recordWatchRead(context, spec, { ok: true, items }, started, tick));
}
