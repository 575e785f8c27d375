import type { LogEvent, Moment } from '@onduty/events';
import { isSameConversation, keeperOf } from '@onduty/policy';
import { asPlainText } from '@onduty/speech';
import type { Phrases } from '../phrases.js';
import { propose, tellAsker, type Scene } from '../scene.js';

/**
 * Gives what completes a poll's events with an answer for the chat that asked for it, unless they
 * bring news. It is made as the poll starts, while the state still has the request.
 */
export function answeringAsker({ state, routine }: Scene, poll: LogEvent) {
  const asker = routine.asked.findLast(({ data }) => data.replyTo !== undefined)?.data.replyTo;

  return (events: LogEvent[], moment: Moment): LogEvent[] => {
    if (!asker) return events;
    const isKeeper = isSameConversation(asker.address, keeperOf(state, routine).address);
    const isTold = events.some(
      ({ type }) =>
        type === 'watch.found' || type === 'meeting.near' || (type === 'watch.stopped' && isKeeper),
    );
    if (isTold) return events;
    const answer = tellAsker(asker, (say) => outcomeOf(events, routine.name, say));
    return [...events, ...propose(poll, moment, answer)];
  };
}

function outcomeOf(events: LogEvent[], name: string, say: Phrases): string {
  if (events.some(({ type }) => type === 'watch.stopped')) return say.watchStopped(name);
  const failure = events.find((event) => event.type === 'poll.failed');
  if (failure) return say.unread(name, asPlainText(failure.data.reason));
  const diary = events.find((event) => event.type === 'diary.read');
  return diary ? say.diaryRead(name, diary.data.meetings.length) : say.foundNothing(name);
}
