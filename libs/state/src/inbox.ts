import type { Address, EventOf } from '@onduty/events';
import { emptyAgenda, type Agenda } from './agenda.js';
import { conversationKey } from './conversations.js';
import { getOrAdd, mustGet } from './maps.js';

export type Received = EventOf<'message.received'>;

/** A burst ends after a pause of `settle`, or this many times `settle` after it began. */
const LONGEST_BURST_SETTLES = 3;
/** A burst must fit in one decision. What is past these limits begins the next one. */
const MAX_BURST_MESSAGES = 120;
const MAX_BURST_CHARACTERS = 64_000;

/** The turns of one conversation, which run in order. */
export interface InboxLane {
  waiting: Map<string, Received>;
  /** The next turn must see this one's verdict. */
  awaitsVerdict: boolean;
}

/** Inputs with no decision. */
export interface Inbox {
  /** When each message identity was first seen, oldest first. */
  seen: Map<string, number>;
  lanes: Map<string, InboxLane>;
  laneOfMessage: Map<string, string>;
  /** When each lane's next turn may start. */
  turns: Agenda;
  firedTimers: Map<string, EventOf<'timer.fired'>>;
}

export function emptyInbox(): Inbox {
  return {
    seen: new Map(),
    lanes: new Map(),
    laneOfMessage: new Map(),
    turns: emptyAgenda(),
    firedTimers: new Map(),
  };
}

export function messageIdentity(address: Address, externalId: string): string {
  return JSON.stringify([address.channel, address.conversation, externalId]);
}

/** False for a message that was delivered before. */
export function admitMessage(inbox: Inbox, message: Received): boolean {
  const identity = messageIdentity(message.data.address, message.data.externalId);
  if (inbox.seen.has(identity)) return false;
  inbox.seen.set(identity, Date.parse(message.at));

  const key = conversationKey(message.data.address);
  const lane = getOrAdd(inbox.lanes, key, () => ({ waiting: new Map(), awaitsVerdict: false }));
  lane.waiting.set(message.id, message);
  inbox.laneOfMessage.set(message.id, key);
  return true;
}

export function admitTimer(inbox: Inbox, fired: EventOf<'timer.fired'>): void {
  inbox.firedTimers.set(fired.id, fired);
}

/** Takes an input out of the inbox, and gives it back if it was a message. */
export function takeInput(inbox: Inbox, inputId: string): Received | undefined {
  if (inbox.firedTimers.delete(inputId)) return undefined;
  const lane = mustGet(inbox.lanes, mustGet(inbox.laneOfMessage, inputId, 'input'), 'lane');
  const message = lane.waiting.get(inputId);
  lane.waiting.delete(inputId);
  inbox.laneOfMessage.delete(inputId);
  return message;
}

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

  const startedAt = Date.parse(first.at);
  const latestEnd = startedAt + LONGEST_BURST_SETTLES * settleMs;
  const burst: Burst = { messages: [first], endsAt: startedAt + settleMs };
  let characters = first.data.text.length;
  for (const message of waiting) {
    const at = Date.parse(message.at);
    if (at >= burst.endsAt) break;
    if (!sameSpeaker(first, message)) continue;
    characters += message.data.text.length;
    if (characters > MAX_BURST_CHARACTERS || burst.messages.length === MAX_BURST_MESSAGES) break;
    burst.messages.push(message);
    burst.endsAt = Math.min(at + settleMs, latestEnd);
  }
  return burst;
}

function sameSpeaker(one: Received, other: Received): boolean {
  return (
    one.origin.kind === other.origin.kind &&
    one.data.sender.id === other.data.sender.id &&
    one.data.address.thread === other.data.address.thread &&
    one.data.address.group === other.data.address.group
  );
}
