import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { contentsOf } from '@onduty/documents';
import { compareCursors, receivedMessage, type Filter, type PlacedMessage } from '@onduty/history';
import { entryOf, LookupFailed, type Readers } from '@onduty/kernel';
import { mostRelevant } from '@onduty/text';
import type { Stage } from './stage.js';
import type { Situation, Suite } from './suite.js';

/** A situation's look-ups read only what its file holds, so they need no server. */
export function readersOf(
  { team }: Suite,
  situation: Situation,
  stage: Stage,
  folder: string,
): Readers {
  const all = messagesOf(situation, stage);
  const { events } = stage.history;
  return {
    search: ({ filter, terms, limit }) =>
      Promise.resolve(
        mostRelevant(terms.join(' '), within(filter, all), ({ text }) => text, limit),
      ),

    stretch({ filter, first, beyond, limit }) {
      const direction = first === 'oldest' ? 1 : -1;
      const stretch = within(filter, all)
        .filter(({ cursor }) => !beyond || direction * compareCursors(cursor, beyond) > 0)
        .sort((one, other) => direction * compareCursors(one.cursor, other.cursor));
      return Promise.resolve(stretch.slice(0, limit));
    },

    story: ({ id }) =>
      Promise.resolve(events.slice(0, events.findIndex((event) => event.id === id) + 1)),

    link({ url }) {
      const page = Object.entries(situation.pages).find(([at]) => new URL(at).href === url);
      if (!page) throw new LookupFailed('The site answered 404.');
      return Promise.resolve({ text: page[1] });
    },

    tool: ({ tool }) =>
      Promise.resolve({ text: entryOf(team.tools, tool)?.answer ?? '', isError: false }),

    async attachment({ ref }, _state, signal) {
      const attachment = situation.attachments[Number(ref)];
      if (!attachment) throw new LookupFailed('There is no such file.');
      if ('text' in attachment) return { kind: 'text', text: attachment.text };

      const bytes = await readFile(resolve(folder, attachment.file));
      const contents = await contentsOf(bytes, signal);
      if (contents.kind === 'text') return contents;
      if (contents.kind !== 'image') throw new LookupFailed('A recording cannot be heard here.');
      const image = { mediaType: contents.mediaType, data: bytes.toString('base64') };
      return { kind: 'image', image };
    },
  };
}

function messagesOf({ history: old }: Situation, { history, party }: Stage): PlacedMessage[] {
  const older = old.map(({ from, at, text }) => ({
    eventId: randomUUID(),
    id: randomUUID(),
    scope: { address: party.address, person: from, byEmployee: false },
    name: null,
    sentAt: at,
    receivedAt: at,
    text,
    isRelayed: false,
    attachments: [],
  }));
  const recent = history.events
    .filter((event) => event.type === 'message.received')
    .flatMap((event) => receivedMessage(event) ?? []);
  return [...older, ...recent].map((one, place) => ({ ...one, cursor: [one.sentAt, place, 0] }));
}

function within({ includes, period = {}, except = [] }: Filter, all: PlacedMessage[]) {
  const { from = -Infinity, to = Infinity } = period;
  return all.filter(
    ({ scope, eventId, sentAt }) =>
      includes(scope) && !except.includes(eventId) && sentAt >= from && sentAt < to,
  );
}
