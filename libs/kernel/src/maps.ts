export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** For a fact about something that must exist. Throwing halts the employee. */
export function mustGet<Value>(map: Map<string, Value>, id: string, what: string): Value {
  const value = map.get(id);
  if (value === undefined) throw new Error(`there is no ${what} ${id}`);
  return value;
}

/** The keys at the front of a map, kept oldest first, whose time is before a limit. */
export function olderThan<Value>(
  map: Map<string, Value>,
  limit: number,
  timeOf: (value: Value) => number,
): string[] {
  const keys = [];
  for (const [key, value] of map) {
    if (timeOf(value) >= limit) break;
    keys.push(key);
  }
  return keys;
}
