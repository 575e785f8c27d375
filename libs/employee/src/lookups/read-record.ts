import { filesKnown, namesIn } from '@onduty/attachments';
import type { Line } from '@onduty/conversations';
import { addressNow, type HistoryScope } from '@onduty/history';
import {
  clockOf,
  firstThatFit,
  isSameConversation,
  LookupFailed,
  pageOf,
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
const MESSAGE_BYTES = (2 * RESULT_CHARACTERS) / 3;
/** More than the conversation's window holds. */
const MESSAGES_SOUGHT = 100;

const Fields = z.object({ id: z.string(), page: z.int().min(1).default(1) });

export const readRecord: LookupDefinition<z.infer<typeof Fields>> = {
  name: 'read_record',
  description:
    "Reads one thing whole: a message of this conversation, a task's result, a routine's last brief with its items.",
  schema: Fields,

  *run(context, { id, page }) {
    const line = linesVisible(context).find((one) => one.id === id);
    if (line) return yield* readLine(context, line, page);
    const record = findRecord(context, id);
    if (!record) throw new LookupFailed('You have no record with that id here.');

    const output = record.output?.() ?? (yield* lastBrief(context, id));
    return {
      data: { ...record.summary(), ...output },
      isOutsideText: output !== undefined || isOutsideRecord(context, record),
    };
  },
};

function* readLine(context: LookupContext, line: Line, page: number): Lookup<Found> {
  const { state, trigger } = context;
  const { speaker } = trigger.turn;
  const { person, text, quoted } = line;
  const whole = yield* unlessDown(
    person === undefined ? wholeAnswer(context, line.id) : wholeMessage(context, line, page),
  );
  const data = {
    from: person === undefined ? 'you' : attribution(state.config, { person }),
    at: clockOf(line.sentAt ?? line.at, speaker.zone),
    text,
    quoting: quoted,
    attachments: namesIn(filesKnown(context), line.id),
    ...whole,
  };
  const hasItems = whole !== undefined && 'items' in whole && whole.items !== undefined;
  return { data, isOutsideText: isOutsideLine(state, line, speaker.person) || hasItems };
}

/** The state keeps only a message's beginning, which must do while Postgres is down. */
function* unlessDown(reading: Lookup<object | undefined>): Lookup<object | undefined> {
  try {
    return yield* reading;
  } catch (error) {
    if (error instanceof LookupFailed) return undefined;
    throw error;
  }
}

/** From the history, where edits are applied. */
function* wholeMessage({ state, trigger }: LookupContext, line: Line, page: number) {
  const includes = (scope: HistoryScope) =>
    scope.person === line.person &&
    isSameConversation(addressNow(state, scope), trigger.turn.address);
  const filter = { includes, receivedSince: line.at };
  const stretch = yield* read('stretch', { filter, first: 'oldest', limit: MESSAGES_SOUGHT });
  const message = stretch.find(({ eventId }) => eventId === line.id);
  if (!message) return undefined;
  const { text, ...pages } = pageOf(message.text, page, MESSAGE_BYTES);
  return { ...pages, [message.isRelayed ? 'quoting' : 'text']: text };
}

function* wholeAnswer(context: LookupContext, id: string) {
  const story = yield* read('story', { id });
  const message = story.filter(isQueued).find((event) => event.id === id);
  if (message?.origin.kind !== 'routine' || message.data.kind !== 'brief')
    return message && withItems(message.data.text, newsIn(context, story));
  const { routine, runId } = message.origin;
  const run = runId === undefined ? [] : yield* read('story', { id: runId });
  return withItems(message.data.text, itemsReported(context.state.routines.all.get(routine), run));
}

/** By who got it, since a routine's keeper may not be its reader, and its reader may have changed. */
function* lastBrief(context: LookupContext, name: string) {
  const routine = context.state.routines.all.get(name);
  const runId = routine && lastBriefOf(routine);
  if (runId === undefined) return undefined;

  const story = yield* read('story', { id: runId });
  const brief = story.filter(isQueued).findLast(({ data }) => data.kind === 'brief');
  if (!brief || !isVisible(context, scopeOfParty(brief.data))) return undefined;
  return { last_brief: withItems(brief.data.text, itemsReported(routine, story)) };
}

function isQueued(event: LogEvent) {
  return event.type === 'message.queued';
}

/** A message may have been sent on from where the news came, to somebody who never got that. */
function newsIn(context: LookupContext, story: LogEvent[]) {
  return story
    .flatMap(({ type, data }) =>
      type === 'watch.found' || type === 'event.received' || type === 'meeting.near' ? data : [],
    )
    .filter(({ to }) => isVisible(context, scopeOfParty(to)))
    .flatMap(({ items }) => items);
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
