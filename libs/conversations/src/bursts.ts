import type { Received } from '@onduty/kernel';
import type { InboxLane } from './inbox.js';

/** A burst ends after a pause of `settle`, or this many times `settle` after it began. */
const LONGEST_BURST_SETTLES = 3;
/** A burst must fit in one decision. What is past these limits begins the next one. */
const MAX_BURST_MESSAGES = 120;
const MAX_BURST_CHARACTERS = 64_000;

export interface Burst {
  messages: [Received, ...Received[]];
  /** When nothing more can join it. */
  endsAt: number;
}

/** The oldest waiting message, and what its sender went on to write in the same thread. */
export function nextBurst(lane: InboxLane, settleMs: number): Burst | undefined {
  const waiting = lane.waiting.values();
  const first = waiting.next().value;
  if (!first) return undefined;

  if (first.data.urgent) return { messages: [first], endsAt: 0 };

  const startedAt = Date.parse(first.at);
  const latestEnd = startedAt + LONGEST_BURST_SETTLES * settleMs;
  const burst: Burst = { messages: [first], endsAt: startedAt + settleMs };
  let characters = first.data.text.length;
  for (const message of waiting) {
    const at = Date.parse(message.at);
    if (at >= burst.endsAt) break;
    if (!sameSpeaker(first, message)) {
      // Somebody who calls on the employee does not wait for other people's chatter to end.
      if (message.data.mentioned && burst.messages.every(isChatter))
        return { ...burst, endsAt: at };
      continue;
    }
    characters += message.data.text.length;
    if (characters > MAX_BURST_CHARACTERS || burst.messages.length === MAX_BURST_MESSAGES) break;
    burst.messages.push(message);
    burst.endsAt = Math.min(at + settleMs, latestEnd);
  }
  return burst;
}

function isChatter({ data }: Received): boolean {
  return data.address.group && !data.mentioned;
}

function sameSpeaker(one: Received, other: Received): boolean {
  return (
    one.origin.kind === other.origin.kind &&
    one.data.sender.id === other.data.sender.id &&
    one.data.address.thread === other.data.address.thread &&
    one.data.address.group === other.data.address.group
  );
}
