interface Item {
  key: string;
  at: number;
}

/** Keys by the time at which each is due: an indexed min-heap, in plain data for snapshots. */
export interface Agenda {
  heap: Item[];
  positions: Map<string, number>;
}

export function emptyAgenda(): Agenda {
  return { heap: [], positions: new Map() };
}

export function earliest(agenda: Agenda): number | undefined {
  return agenda.heap[0]?.at;
}

/** Sets when a key is due. With no time, takes it off the agenda. */
export function schedule(agenda: Agenda, key: string, at: number | undefined): void {
  const position = agenda.positions.get(key);
  if (at !== undefined) {
    settle(agenda, { key, at }, position ?? agenda.heap.length);
  } else if (position !== undefined) {
    agenda.positions.delete(key);
    const last = agenda.heap.pop();
    if (last && position < agenda.heap.length) settle(agenda, last, position);
  }
}

/** The keys that are due, earliest first. It costs only as much as is taken from it. */
export function* dueKeys({ heap }: Agenda, now: number): Generator<string> {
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
function settle(agenda: Agenda, item: Item, start: number): void {
  const { heap } = agenda;
  const timeAt = (position: number) => heap[position]?.at ?? Infinity;
  let free = start;
  const moveInto = (position: number) => {
    const displaced = heap[position];
    if (displaced) place(agenda, displaced, free);
    free = position;
  };

  while (free > 0 && timeAt((free - 1) >> 1) > item.at) moveInto((free - 1) >> 1);
  for (;;) {
    const left = 2 * free + 1;
    const child = timeAt(left + 1) < timeAt(left) ? left + 1 : left;
    if (timeAt(child) >= item.at) break;
    moveInto(child);
  }
  place(agenda, item, free);
}

function place(agenda: Agenda, item: Item, position: number): void {
  agenda.heap[position] = item;
  agenda.positions.set(item.key, position);
}
