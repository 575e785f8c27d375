import {
  canRead,
  conversationName,
  isIn,
  nameOfFile,
  senderName,
  type HistoryMessage,
  type Stretch,
} from '@onduty/history';
import {
  clockOf,
  DAY_MS,
  getOrAdd,
  MINUTE_MS,
  parseJson,
  type Employee,
  type Item,
  type Party,
  type SourceOf,
} from '@onduty/kernel';
import { viewerOfParty } from '@onduty/people';
import { clip } from '@onduty/text';
import { describeInstant, nextSlot } from '@onduty/time';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import type { RunContext } from '../processor/context.js';
import type { SourceReading } from '../reading.js';

/** With these, all the items fit in one brief, and all their words in its prompt. */
const CHARACTERS = { all: 24_000, item: 2000, message: 1000, opening: 100 };
const MOST_PAUSES = 15;
const MOST_MESSAGES = 1500;
const PAUSE_MS = 30 * MINUTE_MS;
/** A message may reach the log this long after the time on it. */
const OVERLAP_MS = MINUTE_MS;
/** No platform delivers later than this. */
const MAX_DELAY_MS = 7 * DAY_MS;

/** Where the next run begins, and the messages after that which have been dealt with. */
const Memo = z.object({ since: z.number(), seen: z.array(z.string()) });

/** What people have said since the last run, in the groups that everybody who is to read it can see. */
export function talkSince(
  context: RunContext,
  { group }: SourceOf<'chat'>,
  reader: Party,
  memo: string | undefined,
  now: number,
): Stretch {
  const { state, run } = context;
  const readers = run.trigger === 'dry_run' && run.replyTo ? [reader, run.replyTo] : [reader];
  const { since, seen } = parseJson(memo ?? '', Memo) ?? { since: firstSince(context, now) };
  return {
    filter: {
      includes: (scope) =>
        scope.address.group &&
        !scope.byEmployee &&
        (group === undefined || isIn(state, scope, group)) &&
        readers.every((party) => canRead(state, viewerOfParty(party), scope, now)),
      period: { from: since - MAX_DELAY_MS },
      receivedSince: since,
      except: seen,
    },
    first: 'newest',
    limit: MOST_MESSAGES,
  };
}

/** A first run goes back as far as the next run is away, and at least a day. */
function firstSince({ state, run: { spec, occurrence } }: RunContext, now: number): number {
  const after = (at: number) =>
    ('schedule' in spec ? nextSlot(spec.schedule, at, state.config.calendar)?.at : undefined) ?? at;
  const slot = occurrence ?? after(now);
  return now - Math.max(after(slot) - slot, DAY_MS);
}

interface Line {
  message: HistoryMessage;
  text: string;
}

/** Each item is a stretch of talk. `found` is what `talkSince` gave at `readAt`, newest first. */
export function talkReading(
  state: Employee,
  reader: Party,
  { filter }: Stretch,
  found: HistoryMessage[],
  readAt: number,
): SourceReading {
  let room = CHARACTERS.all;
  const lines = found
    .map((message) => ({ message, text: lineOf(state, reader, message) }))
    .filter(({ text }) => (room -= text.length + 1) >= 0)
    .reverse();

  const since = readAt - OVERLAP_MS;
  const isStillAhead = since - (filter.receivedSince ?? 0) < OVERLAP_MS;
  const seen = [
    ...(isStillAhead ? (filter.except ?? []) : []),
    ...found.filter(({ receivedAt }) => receivedAt >= since).map(({ eventId }) => eventId),
  ].slice(-MOST_MESSAGES);
  const say = messages[reader.recipient.language].run;
  return {
    ok: true,
    items: stretchesOf(state, lines).flatMap((one) => itemOf(state, reader, one, readAt) ?? []),
    memo: JSON.stringify({ since, seen }),
    incomplete: lines.length < found.length ? say.tooMuchTalk({ count: lines.length }) : undefined,
  };
}

function lineOf(state: Employee, { recipient }: Party, message: HistoryMessage): string {
  const name = senderName(state, message, recipient.language);
  const time = clockOf(message.sentAt, recipient.zone).slice(-'00:00'.length);
  const forwarded = message.isRelayed ? ' (forwarded)' : '';
  return `${time} ${name}${forwarded}: ${wordsOf(message, CHARACTERS.message)}`;
}

/** On one line, so that nothing in it can begin a line in somebody else's name. */
function wordsOf({ text, attachments }: HistoryMessage, characters: number): string {
  return clip(
    [text, ...attachments.map((file) => `[${nameOfFile(file)}]`)]
      .join(' ')
      .replace(/\s+/g, ' ')
      .trim(),
    characters,
  );
}

/** A group's talk is cut at a pause, unless the piece would be one of too many, and where it is long. */
function stretchesOf(state: Employee, lines: Line[]): Line[][] {
  const least = lengthOf(lines) / MOST_PAUSES;
  const byGroup = new Map<string, Line[][]>();
  for (const line of lines) {
    const stretches = getOrAdd(byGroup, conversationName(state, line.message.scope), () => []);
    const last = stretches.at(-1) ?? [];
    const isAfterPause = line.message.sentAt - (last.at(-1)?.message.sentAt ?? 0) >= PAUSE_MS;
    const goesOn = last.length > 0 && lengthOf(last) < (isAfterPause ? least : CHARACTERS.item);
    if (goesOn) last.push(line);
    else stretches.push([line]);
  }
  return [...byGroup.values()].flat();
}

function lengthOf(lines: Line[]): number {
  return lines.reduce((sum, { text }) => sum + text.length, 0);
}

/** Its title is what a reader gets when no model words it. */
function itemOf(state: Employee, reader: Party, lines: Line[], now: number): Item | undefined {
  const first = lines[0]?.message;
  if (!first) return undefined;
  const { language, zone } = reader.recipient;
  const names = new Set(lines.map(({ message }) => senderName(state, message, language)));
  const title = messages[language].run.talk({
    at: describeInstant(first.sentAt - (first.sentAt % MINUTE_MS), { now, zone, language }),
    people: new Intl.ListFormat(language, { style: 'narrow' }).format(names),
    count: lines.length,
    opening: wordsOf(first, CHARACTERS.opening),
  });
  return {
    id: first.eventId,
    title: reader.address.group ? title : `${conversationName(state, first.scope)} · ${title}`,
    detail: lines.map(({ text }) => text).join('\n'),
  };
}
