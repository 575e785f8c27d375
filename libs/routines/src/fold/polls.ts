import { admitNews } from '@onduty/conversations';
import { WATCHED, type EmployeeState, type EventOf } from '@onduty/kernel';
import { lastAskerOf, meetingKey } from '../state.js';
import { advanceSourceState } from './ledger.js';

export type PollFact = EventOf<
  | 'poll.started'
  | 'poll.failed'
  | 'watch.read'
  | 'watch.stopped'
  | 'watch.found'
  | 'diary.read'
  | 'meeting.near'
>;

/** A routine may be removed while it is being read, and then tells nobody. */
export function foldPollFact(state: EmployeeState, event: PollFact): void {
  const routine = state.routines.all.get(event.data.routine);
  if (!routine) return;
  const { polling } = routine;
  const succeeded =
    'partial' in event.data && event.data.partial ? {} : { failures: 0, problem: undefined };

  switch (event.type) {
    case 'poll.started':
      polling.id = event.id;
      polling.at = Date.parse(event.at);
      polling.replyTo = lastAskerOf(routine);
      routine.asked = [];
      return;
    case 'poll.failed':
      polling.failures += 1;
      polling.problem = event.data.reason;
      polling.retryAt = Date.parse(event.data.retryAt ?? event.at);
      return;
    case 'watch.read': {
      const { progress, seen, allNew, partial } = event.data;
      const { ledger, bookmark } = advanceSourceState(routine, WATCHED, progress);
      if (!partial) polling.wholeThrough = bookmark;
      for (const { id, ...entry } of seen) ledger.set(id, entry);
      Object.assign(polling, { ...succeeded, allNew: allNew ? polling.allNew + 1 : 0 });
      return;
    }
    case 'watch.stopped':
      routine.paused = 'noisy';
      return;
    case 'watch.found':
      return admitNews(state, event);
    case 'diary.read': {
      const { meetings } = event.data;
      const announced = new Set(
        meetings.map(meetingKey).filter((key) => polling.announced.has(key)),
      );
      Object.assign(polling, { ...succeeded, meetings, announced });
      return;
    }
    case 'meeting.near': {
      const key = meetingKey({ id: event.data.meetingId, startsAt: event.data.startsAt });
      if (!polling.announced.has(key)) admitNews(state, event);
      polling.announced.add(key);
    }
  }
}
