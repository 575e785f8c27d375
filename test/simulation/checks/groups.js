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

/** Whether it is so old that it must have been dealt with by the end of the run. */
export function isOutstanding({ commit }, { healedAt }) {
  return commit.stamp.time <= healedAt;
}
