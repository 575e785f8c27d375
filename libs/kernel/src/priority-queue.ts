interface Item {
  key: string;
  at: number;
}

/** Keys by the time at which each is due: an indexed min-heap, in plain data for snapshots. */
export interface PriorityQueue {
  heap: Item[];
  positions: Map<string, number>;
}

export function emptyQueue(): PriorityQueue {
  return { heap: [], positions: new Map() };
}

export function earliest(queue: PriorityQueue): number | undefined {
  return queue.heap[0]?.at;
}

/** Sets when a key is due. With no time, takes it out of the queue. */
export function schedule(queue: PriorityQueue, key: string, at: number | undefined): void {
  const position = queue.positions.get(key);
  if (at !== undefined) {
    settle(queue, { key, at }, position ?? queue.heap.length);
  } else if (position !== undefined) {
    queue.positions.delete(key);
    const last = queue.heap.pop();
    if (last && position < queue.heap.length) settle(queue, last, position);
  }
}

/** The keys that are due, earliest first. It costs only as much as is taken from it. */
export function* dueKeys({ heap }: PriorityQueue, now: number): Generator<string> {
  // Positions whose parents were yielded, with the earliest last.
  const frontier: { item: Item; position: number }[] = [];
  const consider = (position: number) => {
    const item = heap[position];
    if (!item || item.at > now) return;
    const after = frontier.findLastIndex((other) => other.item.at > item.at);
    frontier.splice(after + 1, 0, { item, position });
  };

  consider(0);
  for (let next = frontier.pop(); next; next = frontier.pop()) {
    yield next.item.key;
    consider(2 * next.position + 1);
    consider(2 * next.position + 2);
  }
}

/** Puts an item in its place, moving it up or down from a free position. */
function settle(queue: PriorityQueue, item: Item, start: number): void {
  const { heap } = queue;
  const timeAt = (position: number) => heap[position]?.at ?? Infinity;
  let free = start;
  const moveInto = (position: number) => {
    const displaced = heap[position];
    if (displaced) place(queue, displaced, free);
    free = position;
  };

  while (free > 0 && timeAt((free - 1) >> 1) > item.at) moveInto((free - 1) >> 1);
  for (;;) {
    const left = 2 * free + 1;
    const child = timeAt(left + 1) < timeAt(left) ? left + 1 : left;
    if (timeAt(child) >= item.at) break;
    moveInto(child);
  }
  place(queue, item, free);
}

function place(queue: PriorityQueue, item: Item, position: number): void {
  queue.heap[position] = item;
  queue.positions.set(item.key, position);
}

export function soonest(...times: (number | undefined)[]): number | undefined {
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}
