import { compareCursors, nameOfFile, receivedMessage } from '@onduty/history';
import { termsOf } from '@onduty/text';

/** What people have written in a world, as far as a filter lets it through, oldest first. */
function messagesIn(world, { includes, period = {}, receivedSince = -Infinity, except = [] }) {
  const { from = -Infinity, to = Infinity } = period;
  return world.events
    .flatMap((event, sequence) => {
      const message = event.type === 'message.received' && receivedMessage(event);
      return message ? { ...message, cursor: [message.sentAt, sequence, 0] } : [];
    })
    .filter(({ scope, eventId }) => includes(scope) && !except.includes(eventId))
    .filter(
      ({ sentAt, receivedAt }) => sentAt >= from && sentAt < to && receivedAt >= receivedSince,
    )
    .sort((one, other) => compareCursors(one.cursor, other.cursor));
}

/** Stands in for Postgres, with no ranking, edits or recalls. The projection's own tests have those. */
export function withHistory(world) {
  world.readers.search = ({ filter, terms, limit }) =>
    messagesIn(world, filter)
      .filter(({ text, attachments }) =>
        termsOf([text, ...attachments.map(nameOfFile)].join(' ')).some((term) =>
          terms.includes(term),
        ),
      )
      .slice(0, limit);

  world.readers.stretch = ({ filter, first, beyond, limit }) => {
    const direction = first === 'oldest' ? 1 : -1;
    const all = messagesIn(world, filter).filter(
      ({ cursor }) => !beyond || direction * compareCursors(cursor, beyond) > 0,
    );
    return (first === 'oldest' ? all : all.reverse()).slice(0, limit);
  };

  const { sources } = world;
  world.sources = (effect) =>
    effect.kind === 'talk' ? world.readers.stretch(effect.stretch) : sources(effect);
  return world;
}
