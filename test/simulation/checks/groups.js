import { DAY } from '../timeline.js';

/** Returns a function from a key to its items. `keysOf` gives one key, several, or none. */
export function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of [keysOf(item) ?? []].flat()) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return (key) => groups.get(key) ?? [];
}

/** Whether an event was in the log when something was stamped. */
export function precedes(event, { logLength }) {
  return event.commit.sequence <= logLength;
}

/** Routines go on to the end of a run, so what they began in its last two days may be open. */
export function isOutstanding({ commit }, { timeline }) {
  return commit.stamp.time <= timeline.now - 2 * DAY;
}

/** The answer to the very approval that an event follows from, if the two were committed together. */
export function answerBehind({ causeId, commit }) {
  return commit.events.find(
    ({ type, data }) => type === 'approval.settled' && data.approvalId === causeId,
  );
}
