import type { Line } from '@onduty/conversations';
import {
  clockOf,
  firstThatFit,
  LookupFailed,
  read,
  RESULT_CHARACTERS,
  type Found,
  type LogEvent,
  type Lookup,
  type LookupContext,
  type LookupDefinition,
} from '@onduty/kernel';
import { attribution, isOutsideLine, scopeOfParty } from '@onduty/people';
import { itemsReported, lastBriefOf } from '@onduty/routines';
import { clip } from '@onduty/text';
import { z } from 'zod';
import { findRecord, isOutsideRecord, isVisible } from './records.js';
import { linesVisible } from './story.js';

const TEXT_CHARACTERS = RESULT_CHARACTERS / 3;
const ITEMS_CHARACTERS = RESULT_CHARACTERS / 2;
const SHORTEST_DETAIL = 100;

const Fields = z.object({ id: z.string() });

export const readRecord: LookupDefinition<z.infer<typeof Fields>> = {
  name: 'read_record',
  description:
    "Reads one thing whole: a message of this conversation, a task's result, a routine's last brief with its items.",
  schema: Fields,

  *run(context, { id }) {
    const line = linesVisible(context).find((one) => one.id === id);
    if (line) return yield* readLine(context, line);
    const record = findRecord(context, id);
    if (!record) throw new LookupFailed('You have no record with that id here.');

    const output = record.output?.() ?? (yield* lastBrief(context, id));
    return {
      data: { ...record.summary(), ...output },
      isOutsideText: output !== undefined || isOutsideRecord(context, record),
    };
  },
};

function* readLine(context: LookupContext, line: Line): Lookup<Found> {
  const { state, trigger } = context;
  const { speaker } = trigger.turn;
  const { person, text, quoted, at } = line;
  const from = person === undefined ? 'you' : attribution(state.config, { person });
  const whole = person === undefined ? yield* wholeMessage(line.id) : undefined;
  return {
    data: { from, at: clockOf(at, speaker.zone), text, quoting: quoted, ...whole },
    isOutsideText: isOutsideLine(state, line, speaker.person) || whole?.items !== undefined,
  };
}

/** The state keeps only a message's beginning, which must do while Postgres is down. */
function* wholeMessage(id: string) {
  try {
    const story = yield* read('story', { id });
    const message = story.filter(isQueued).find((event) => event.id === id);
    if (message?.origin.kind !== 'routine' || message.data.kind !== 'brief')
      return message && withItems(message.data.text, newsIn(story));
    const { runId } = message.origin;
    const items = runId === undefined ? [] : itemsReported(yield* read('story', { id: runId }));
    return withItems(message.data.text, items);
  } catch (error) {
    if (error instanceof LookupFailed) return undefined;
    throw error;
  }
}

/** By who got it, since a routine's keeper may not be its reader, and its reader may have changed. */
function* lastBrief(context: LookupContext, name: string) {
  const routine = context.state.routines.all.get(name);
  const runId = routine && lastBriefOf(routine);
  if (runId === undefined) return undefined;

  const story = yield* read('story', { id: runId });
  const brief = story.filter(isQueued).findLast(({ data }) => data.kind === 'brief');
  if (!brief || !isVisible(context, scopeOfParty(brief.data))) return undefined;
  return { last_brief: withItems(brief.data.text, itemsReported(story)) };
}

function isQueued(event: LogEvent) {
  return event.type === 'message.queued';
}

function newsIn(story: LogEvent[]) {
  return story.flatMap(({ type, data }) =>
    type === 'watch.found' || type === 'event.received' || type === 'meeting.near'
      ? data.items
      : [],
  );
}

function withItems(text: string, all: { title: string; url?: string; detail?: string }[]) {
  const room = ITEMS_CHARACTERS - all.map(({ title, url = '' }) => title + url).join('').length;
  const detailLength = Math.max(SHORTEST_DETAIL, Math.floor((0.8 * room) / all.length));
  const items = all.map(({ title, url, detail }) => ({
    title,
    url,
    detail: detail && clip(detail, detailLength),
  }));
  return {
    text: clip(text, TEXT_CHARACTERS),
    items: items.length > 0 ? firstThatFit(items, ITEMS_CHARACTERS) : undefined,
  };
}
