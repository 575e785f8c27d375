import { isSameConversation, type LogEvent, type Tick } from '@onduty/kernel';
import { asPlainText } from '@onduty/text';
import { keeperOf } from '../parties.js';
import {
  askerReply,
  propose,
  type RoutineContext,
  type RunMessages,
} from '../processor/context.js';
import { lastAskerOf } from '../state.js';

/**
 * Gives what completes a poll's events with an answer for the chat that asked for it, unless they
 * bring news. It is made as the poll starts, while the state still has the request.
 */
export function answeringAsker({ state, routine }: RoutineContext, poll: LogEvent) {
  const asker = lastAskerOf(routine);

  return (events: LogEvent[], tick: Tick): LogEvent[] => {
    if (!asker) return events;
    const isKeeper = isSameConversation(asker.address, keeperOf(state, routine).address);
    const isTold = events.some(
      ({ type }) =>
        type === 'watch.found' || type === 'meeting.near' || (type === 'watch.stopped' && isKeeper),
    );
    if (isTold) return events;
    const answer = askerReply(asker, (say) => outcomeOf(events, routine.name, say));
    return [...events, ...propose(poll, tick, answer)];
  };
}

function outcomeOf(events: LogEvent[], name: string, say: RunMessages): string {
  if (events.some(({ type }) => type === 'watch.stopped')) return say.watchStopped({ name });
  const failure = events.find((event) => event.type === 'poll.failed');
  if (failure) return say.unread({ source: name, why: asPlainText(failure.data.reason) });
  const diary = events.find((event) => event.type === 'diary.read');
  return diary
    ? say.diaryRead({ name, meetings: diary.data.meetings.length })
    : say.foundNothing({ name });
}
