import {
  following,
  WATCHED,
  type Item,
  type LogEvent,
  type Moment,
  type SpecOf,
} from '@onduty/events';
import { readerOf } from '@onduty/policy';
import type { Reading } from '@onduty/sources';
import {
  isLeftOut,
  markOf,
  newestFirst,
  positionOn,
  progressAfter,
  shelfOf,
} from '../bookmarks.js';
import type { Errand } from '../errand.js';
import { keeperLanguage, propose, tellKeeper, withCredentials, type Scene } from '../scene.js';
import { answeringAsker } from './asker.js';
import { fromOutside, isOvertaken, POLL_WITHIN_MS, pollAnswered, pollFailed } from './health.js';

const ALL_NEW_BEFORE_STOPPING = 5;
/** Of one poll. The loop lists the first of them, and counts the rest. */
const MAX_TOLD_IN_FULL = 30;
const MAX_TOLD = 500;

export function watchErrand(scene: Scene, spec: SpecOf<'watch'>, poll: LogEvent): Errand {
  const { routine } = scene;
  const withAnswer = answeringAsker(scene, poll);
  const answered = (reading: Reading, moment: Moment) => {
    if (isOvertaken(scene, poll)) return [];
    const events = reading.ok
      ? look(scene, spec, reading, poll, moment)
      : pollFailed(scene, poll, reading, moment);
    return withAnswer(events, moment);
  };
  return {
    kind: 'read',
    source: withCredentials(scene, spec.source),
    position: positionOn(shelfOf(routine, WATCHED, spec.source)),
    language: keeperLanguage(scene),
    deadline: Date.parse(poll.at) + POLL_WITHIN_MS,
    isFromChat: routine.owner !== undefined,
    answered,
    failed: (reason, moment) => answered({ ok: false, reason }, moment),
  };
}

export function look(
  scene: Scene,
  { source, preferences }: SpecOf<'watch'>,
  reading: Extract<Reading, { ok: true }>,
  poll: LogEvent,
  moment: Moment,
): LogEvent[] {
  const { routine } = scene;
  const { name, polling } = routine;
  const shelf = shelfOf(routine, WATCHED, source);
  const unseen = reading.items.filter(({ id }) => !shelf?.ledger.has(id));
  const isAsBefore = shelf && unseen.length + polling.failures + polling.allNew === 0;
  const partial = reading.incomplete !== undefined || undefined;
  if (isAsBefore && !partial) return [];

  const emit = following(poll, moment);
  const allNew = shelf !== undefined && unseen.length > 0 && unseen.length === reading.items.length;
  const progress = progressAfter(source, shelf, reading, moment.now);
  const read = emit('watch.read', {
    routine: name,
    progress,
    seen: unseen.map(markOf),
    allNew,
    partial,
  });
  const events = [read, ...pollAnswered(scene, poll, reading.incomplete, moment)];
  // The first read is only the baseline.
  if (!shelf) return events;

  if (allNew && polling.allNew + 1 >= ALL_NEW_BEFORE_STOPPING) {
    const stopped = emit('watch.stopped', { routine: name });
    const notice = tellKeeper(scene, (say) => say.watchStopped(name));
    return [...events, stopped, ...propose(stopped, moment, [notice])];
  }
  // A partial read passes over an issue that was opened before its end and touched after.
  const { since } = positionOn({ ...shelf, bookmark: polling.wholeThrough ?? shelf.bookmark });
  const news = unseen.filter(
    (item) => isNew(item, since) && !isLeftOut(item, preferences.leaveOut),
  );
  return [...events, ...tell(scene, news, read, moment)];
}

/** An old issue that somebody has touched is unseen too, if the baseline did not reach back to it. */
function isNew({ state, createdAt }: Item, since = -Infinity): boolean {
  return state !== 'closed' && (createdAt === undefined || Date.parse(createdAt) >= since);
}

function tell({ state, routine }: Scene, news: Item[], read: LogEvent, moment: Moment): LogEvent[] {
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
  return [fromOutside(read, moment)('watch.found', found)];
}
