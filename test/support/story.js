/** What the loop reads from Postgres for "why", from events in an array. */
export function storyOf(events, id) {
  const named = events.filter(
    (event) =>
      event.id === id ||
      ['commitmentId', 'taskId', 'memoryId'].some((key) => event.data[key] === id),
  );
  const causes = new Set(named.map((event) => event.id));
  for (const event of events.toReversed()) if (causes.has(event.id)) causes.add(event.causeId);
  const consequences = new Set(named.map((event) => event.id));
  for (const event of events) if (consequences.has(event.causeId)) consequences.add(event.id);

  return events.filter(
    (event) =>
      causes.has(event.id) ||
      consequences.has(event.id) ||
      (event.type === 'lookup.finished' && causes.has(event.causeId)),
  );
}
