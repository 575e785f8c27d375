import { isOutsideMessage } from '@onduty/conversations';
import { receivedMessage } from '@onduty/history';
import { plantedText } from './planted.js';

/** What look-ups read. A search finds every message that the look-up's own filter lets through. */
export function readersOf({ record }) {
  const newestFirst = ({ filter, limit }, { id }) =>
    record.events
      .filter(({ employee }) => employee === id)
      .flatMap((event) => messageOf(event) ?? [])
      .filter(({ scope, eventId }) => filter.includes(scope) && !filter.except?.includes(eventId))
      .map((message, place) => ({ ...message, cursor: [message.sentAt, place, 0] }))
      .slice(-limit)
      .reverse();

  return {
    search: async (query, state) => newestFirst(query, state),
    stretch: async (query, state) => newestFirst(query, state),
    link: async () => ({ text: plantedText() }),
    attachment: async () => ({ kind: 'text', text: plantedText() }),
    story: async ({ id }) => {
      const traceId = record.event(id)?.traceId;
      return record.events.filter((event) => event.traceId === traceId);
    },
  };
}

function messageOf(event) {
  const { id, type, at, data } = event;
  if (type === 'message.received') return receivedMessage(event);
  if (type !== 'message.queued') return undefined;
  return {
    eventId: id,
    id,
    scope: { address: data.address, person: data.recipient.person, byEmployee: true },
    name: null,
    sentAt: Date.parse(at),
    receivedAt: Date.parse(at),
    text: data.text,
    isRelayed: isOutsideMessage(data, event.origin),
    attachments: [],
  };
}
