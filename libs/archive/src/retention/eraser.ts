import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { ERASED, type EmployeeState, type EventType, type LogEvent } from '@onduty/kernel';
import { commitsOf, eventsIn, readable, type StoredEvent } from '../commits.js';
import type { Eraser } from '../erase/eraser.js';
import { mapWords, stringsIn } from '../erase/strings.js';
import type { Item, Items, ItemSource } from '../items.js';
import { stringsOf } from './in-use.js';

/** These have no conversation: only the operator's files, or the key of a notification. */
const KEPT: EventType[] = ['config.submitted', 'policy.changed', 'notification.cancelled'];
/** These go by their own age, or a reminder that repeats would keep all of its own for ever. */
const TALK: EventType[] = ['message.queued', 'message.released', 'model.called', 'lookup.finished'];

const STAND_INS = /\[#[\w-]{12}\]/g;

export interface Retention {
  cutoff: number;
  /** What is in use, of each employee whose words may be erased. */
  employees: EmployeeState[];
  /** The same, from other items. */
  inUseAfter: (items: Items) => Promise<EmployeeState[]>;
}

/** Erases the words of old events, and the objects of those alone, unless the state still has them. */
export async function retentionEraser(source: ItemSource, retention: Retention): Promise<Eraser> {
  const held = stringsOf(retention.employees);
  const liveTraces = await tracesSince(retention.cutoff, source());
  const employees = new Set(retention.employees.map(({ id }) => id));

  function ifOld(stored: StoredEvent): LogEvent | undefined {
    const event = employees.has(stored.employee) ? readable(stored) : undefined;
    if (!event || Date.parse(event.at) >= retention.cutoff) return undefined;
    const { id, type, traceId } = event;
    const isOfLiveMatter = !TALK.includes(type) && (held.has(traceId) || liveTraces.has(traceId));
    return held.has(id) || isOfLiveMatter || KEPT.includes(type) ? undefined : event;
  }

  // Which old words the state has is found by folding the log with a stand-in for each text.
  const keptObjects = new Set<string>();
  async function* withStandIns(): AsyncGenerator<Item> {
    const objects = new Set<string>();
    const marked = (stored: StoredEvent) => {
      const event = ifOld(stored);
      if (event) return mapWords(event, (text) => (hasWords(text) ? standIn(event, text) : text));
      for (const text of stringsIn(stored)) if (objects.has(text)) keptObjects.add(text);
      return stored;
    };
    for await (const item of source()) {
      if (item.kind === 'object') objects.add(item.name);
      else yield* commitsOf(item.writer, eventsIn(item).map(marked));
    }
  }
  const surfaced = stringsOf(await retention.inUseAfter(withStandIns()));
  const needed = new Set([...surfaced].flatMap((text) => text.match(STAND_INS) ?? []));

  const keeps = (name: string) => keptObjects.has(name) || held.has(name);
  return {
    object: (text, name) => (keeps(name) ? text : ERASED),
    binary: (_, name) => (keeps(name) ? undefined : ERASED),
    event(stored) {
      const event = ifOld(stored);
      if (!event) return stored;
      const left = mapWords(event, (text) =>
        hasWords(text) && !needed.has(standIn(event, text)) ? ERASED : text,
      );
      return isDeepStrictEqual(left, event) ? stored : left;
    },
  };
}

function hasWords(text: string): boolean {
  return text !== '' && text !== ERASED;
}

/** The same for the same text, so that a fold which compares two goes the same way. */
function standIn({ employee }: LogEvent, text: string): string {
  return `[#${hash('sha256', `${employee} ${text}`, 'base64url').slice(0, 12)}]`;
}

async function tracesSince(cutoff: number, items: Items): Promise<Set<string>> {
  const traces = new Set<string>();
  for await (const item of items) {
    if (item.kind !== 'commit') continue;
    for (const { at, traceId } of eventsIn(item).flatMap((stored) => readable(stored) ?? []))
      if (Date.parse(at) >= cutoff) traces.add(traceId);
  }
  return traces;
}
