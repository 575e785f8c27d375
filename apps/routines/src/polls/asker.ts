import type { LogEvent, Moment } from '@onduty/events';
import { asPlainText } from '@onduty/speech';
import type { Phrases } from '../phrases.js';
import { propose, tellAsker, type Scene } from '../scene.js';

/**
 * Gives what completes a poll's events with an answer for the chat that asked for it, unless they
 * bring news. It is made as the poll starts, while the state still has the request.
 */
export function answeringAsker({ routine: { name, asked } }: Scene, poll: LogEvent) {
  const asker = asked.at(-1)?.data.replyTo;

  return (events: LogEvent[], moment: Moment): LogEvent[] => {
    if (events.some(({ type }) => type === 'watch.found' || type === 'meeting.near')) return events;
    const failure = events.find((event) => event.type === 'poll.failed');
    const outcome = (say: Phrases) =>
      failure ? say.unread(name, asPlainText(failure.data.reason)) : say.foundNothing(name);
    return [...events, ...propose(poll, moment, tellAsker(asker, outcome))];
  };
}
