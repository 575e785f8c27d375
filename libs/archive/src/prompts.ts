import { callsRepeatedIn, PromptIndex, wholePrompt, type StoredPrompt } from '@onduty/employee';
import type { EventOf } from '@onduty/kernel';
import { commitsOf, eventsIn, readable, type StoredEvent } from './commits.js';
import type { Item, ItemSource } from './items.js';

type Call = EventOf<'model.called'>;

function asCall(stored: StoredEvent): Call | undefined {
  const event = stored.type === 'model.called' ? readable(stored) : undefined;
  return event?.type === 'model.called' ? event : undefined;
}

function withPrompt(stored: StoredEvent, prompt: StoredPrompt): StoredEvent {
  return { ...stored, data: { ...(stored.data as object), prompt } };
}

const keyOf = ({ employee }: Call, callId: string) => `${employee} ${callId}`;

/** The same items with each prompt whole, so that one can be changed or left out by itself. */
export async function withWholePrompts(source: ItemSource): Promise<ItemSource> {
  const uses = new Map<string, number>();
  for await (const item of source()) {
    if (item.kind !== 'commit' || item.writer !== 'loop') continue;
    for (const call of eventsIn(item).flatMap((stored) => asCall(stored) ?? [])) {
      for (const key of keysRepeatedIn(call)) uses.set(key, (uses.get(key) ?? 0) + 1);
    }
  }
  return uses.size === 0 ? source : () => expanded(source, uses);
}

function keysRepeatedIn(call: Call): string[] {
  return callsRepeatedIn(call.data.prompt).map((callId) => keyOf(call, callId));
}

/** Holds a call's prompt only until its last use. */
async function* expanded(source: ItemSource, uses: Map<string, number>): AsyncGenerator<Item> {
  const held = new Map<string, { prompt: StoredPrompt; usesLeft: number }>();

  function whole(stored: StoredEvent): StoredEvent {
    const call = asCall(stored);
    if (!call) return stored;
    const { prompt } = call.data;
    const copy = wholePrompt(prompt, (callId) => held.get(keyOf(call, callId))?.prompt);
    for (const key of keysRepeatedIn(call)) {
      const earlier = held.get(key);
      if (earlier && (earlier.usesLeft -= 1) === 0) held.delete(key);
    }
    const usesLeft = uses.get(keyOf(call, call.id));
    if (usesLeft) held.set(keyOf(call, call.id), { prompt, usesLeft });
    return withPrompt(stored, copy);
  }

  for await (const item of source()) {
    const events = item.kind === 'commit' && item.writer === 'loop' ? eventsIn(item) : [];
    if (events.some(({ type }) => type === 'model.called'))
      yield* commitsOf('loop', events.map(whole));
    else yield item;
  }
}

/** Returns a function that, given a copy's events in order, stores once what their prompts repeat. */
export function promptShortener(): (event: StoredEvent) => StoredEvent {
  const index = new PromptIndex();
  return (stored) => {
    const call = asCall(stored);
    if (!call) return stored;
    const short = index.shorten(call);
    index.remember(short);
    return withPrompt(stored, short.data.prompt);
  };
}
