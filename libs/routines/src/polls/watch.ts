import {
  following,
  WATCHED,
  type Item,
  type LogEvent,
  type SpecOf,
  type Tick,
} from '@onduty/kernel';
import {
  isLeftOut,
  markOf,
  newestFirst,
  positionOn,
  progressAfter,
  sourceStateOf,
} from '../bookmarks.js';
import { readerOf } from '../parties.js';
import {
  keeperLanguage,
  keeperNotice,
  propose,
  withCredentials,
  type RoutineContext,
} from '../processor/context.js';
import type { RoutineEffect } from '../processor/effects.js';
import type { SourceReading } from '../reading.js';
import { answeringAsker } from './asker.js';
import { fromOutside, isOvertaken, POLL_WITHIN_MS, pollAnswered, pollFailed } from './health.js';

const ALL_NEW_BEFORE_STOPPING = 5;
/** Of one poll. The loop lists the first of them, and counts the rest. */
const MAX_TOLD_IN_FULL = 30;
const MAX_TOLD = 500;

export function watchEffect(
  context: RoutineContext,
  spec: SpecOf<'watch'>,
  poll: LogEvent,
): RoutineEffect {
  const { routine } = context;
  const withAnswer = answeringAsker(context, poll);
  const answered = (reading: SourceReading, tick: Tick) => {
    if (isOvertaken(context, poll)) return [];
    const events = reading.ok
      ? recordWatchRead(context, spec, reading, poll, tick)
      : pollFailed(context, poll, reading, tick);
    return withAnswer(events, tick);
  };
  return {
    kind: 'read',
    source: withCredentials(context, spec.source),
    position: positionOn(sourceStateOf(routine, WATCHED, spec.source)),
    language: keeperLanguage(context),
    deadline: Date.parse(poll.at) + POLL_WITHIN_MS,
    isFromChat: routine.owner !== undefined,
    answered,
    failed: (reason, tick) => answered({ ok: false, reason }, tick),
  };
}

export function recordWatchRead(
  context: RoutineContext,
  { source, preferences }: SpecOf<'watch'>,
  reading: Extract<SourceReading, { ok: true }>,
  poll: LogEvent,
  tick: Tick,
): LogEvent[] {
  const { routine } = context;
  const { name, polling } = routine;
  const sourceState = sourceStateOf(routine, WATCHED, source);
  const unseen = reading.items.filter(({ id }) => !sourceState?.ledger.has(id));
  const isAsBefore = sourceState && unseen.length + polling.failures + polling.allNew === 0;
  const partial = reading.incomplete !== undefined || undefined;
  if (isAsBefore && !partial) return [];

  const emit = following(poll, tick);
  const allNew =
    sourceState !== undefined && unseen.length > 0 && unseen.length === reading.items.length;
  const progress = progressAfter(source, sourceState, reading, tick.now);
  const read = emit('watch.read', {
    routine: name,
    progress,
    seen: unseen.map(markOf),
    allNew,
    partial,
  });
  const events = [read, ...pollAnswered(context, poll, reading.incomplete, tick)];
  // The first read is only the baseline.
  if (!sourceState) return events;

  if (allNew && polling.allNew + 1 >= ALL_NEW_BEFORE_STOPPING) {
    const stopped = emit('watch.stopped', { routine: name });
    const notice = keeperNotice(context, (say) => say.watchStopped({ name }));
    return [...events, stopped, ...propose(stopped, tick, [notice])];
  }
  // A partial read passes over an issue that was opened before its end and touched after.
  const { since } = positionOn({
    ...sourceState,
    bookmark: polling.wholeThrough ?? sourceState.bookmark,
  });
  const news = unseen.filter(
    (item) => isNew(item, since) && !isLeftOut(item, preferences.leaveOut),
  );
  return [...events, ...tell(context, news, read, tick)];
}

/** An old issue that somebody has touched is unseen too, if the baseline did not reach back to it. */
function isNew({ state, createdAt }: Item, since = -Infinity): boolean {
  return state !== 'closed' && (createdAt === undefined || Date.parse(createdAt) >= since);
}

function tell(
  { state, routine }: RoutineContext,
  news: Item[],
  read: LogEvent,
  tick: Tick,
): LogEvent[] {
  const { name, spec } = routine;
  const to = readerOf(state, routine);
  if (!to || news.length === 0) return [];
  const items = newestFirst(news)
    .slice(0, MAX_TOLD)
    .map(({ title, url, detail }, index) =>
      index < MAX_TOLD_IN_FULL ? { title, url, detail } : { title },
    );
  const found = {
    routine: name,
    from: spec.title ?? name,
    to,
    items,
    instruction: spec.preferences.focus,
  };
  return [fromOutside(read, tick)('watch.found', found)];
}
