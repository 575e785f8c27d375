import {
  conversationKey,
  DAY_MS,
  emptyQueue,
  getOrAdd,
  mustGet,
  type Action,
  type Address,
  type EmployeeState,
  type EventOf,
  type LogEvent,
  type PriorityQueue,
  type Received,
} from '@onduty/kernel';
import type { News } from './events.js';
import type { Line } from './state.js';

export type NewsEvent = LogEvent & { data: News };

export type Fired = EventOf<'timer.fired'>;
/** Actions that were asked for outside a chat: through the API, or by a routine. */
export type ActionRequest = LogEvent & { data: { actions: Action[] } };

/** A request whose results call for a model's turn, and the last turn that was begun on it. */
export interface ReviewInput {
  requested: LogEvent & { data: { taskId: string } };
  turnId?: string;
}

/** No conversation has this key. */
const URGENT_LANE = 'urgent';

/** How long a second delivery of a message counts as a repeat. */
export const SEEN_FOR_MS = 7 * DAY_MS;

/** The turns of one conversation, which run in order. */
export interface InboxLane {
  waiting: Map<string, Received>;
  /** Its turns that wait for a model or a verdict, which the next turn must see. */
  unsettled: number;
}

/** Inputs with no decision. */
export interface Inbox {
  /** When each message identity was first seen, oldest first. */
  seen: Map<string, number>;
  lanes: Map<string, InboxLane>;
  /** For each waiting message, and each unsettled turn or decision. */
  laneOf: Map<string, string>;
  /** How many messages there have been, and which of them each waiting one was. */
  admitted: number;
  orderOf: Map<string, number>;
  /** When each lane's next turn may start. */
  turns: PriorityQueue;
  requests: Map<string, ActionRequest>;
  firedTimers: Map<string, Fired>;
  /** Timers of the employee's own promises, whose turns are paced. */
  followUps: Map<string, Fired>;
  /** Fired timers that a model is looking at. */
  pondered: Map<string, Fired>;
  news: Map<string, NewsEvent>;
  /** The model's turn about some of the news, for which the rest waits. */
  newsTurn?: string;
  reviews: Map<string, ReviewInput>;
  /** Waiting messages that their senders have taken back. */
  recalled: Set<string>;
}

export function emptyInbox(): Inbox {
  return {
    seen: new Map(),
    lanes: new Map(),
    laneOf: new Map(),
    admitted: 0,
    orderOf: new Map(),
    turns: emptyQueue(),
    requests: new Map(),
    firedTimers: new Map(),
    followUps: new Map(),
    pondered: new Map(),
    news: new Map(),
    reviews: new Map(),
    recalled: new Set(),
  };
}

export function messageIdentity(address: Address, externalId: string): string {
  return JSON.stringify([address.channel, address.conversation, externalId]);
}

export function eventIdentity(externalId: string): string {
  return JSON.stringify([externalId]);
}

/** By the time of the new delivery, since an idle employee has had no event to sweep its state. */
export function isRedelivery({ seen }: Inbox, identity: string, at: string): boolean {
  return Date.parse(at) - (seen.get(identity) ?? -Infinity) <= SEEN_FOR_MS;
}

export function isFirstDelivery(inbox: Inbox, identity: string, at: string): boolean {
  if (isRedelivery(inbox, identity, at)) return false;
  inbox.seen.delete(identity);
  inbox.seen.set(identity, Date.parse(at));
  return true;
}

/** Returns the key of its lane, or nothing for a message that was delivered before. */
export function admitMessage(inbox: Inbox, message: Received): string | undefined {
  const { address, externalId, urgent } = message.data;
  if (!isFirstDelivery(inbox, messageIdentity(address, externalId), message.at)) return undefined;

  const key = urgent ? URGENT_LANE : conversationKey(address);
  laneAt(inbox, key).waiting.set(message.id, message);
  inbox.laneOf.set(message.id, key);
  inbox.admitted += 1;
  inbox.orderOf.set(message.id, inbox.admitted);
  return key;
}

/** Has the loop look at something that happened elsewhere, in a turn that nobody asked for. */
export function admitNews({ inbox }: EmployeeState, event: NewsEvent): void {
  inbox.news.set(event.id, event);
}

/** A waiting message as a line of its conversation, if its sender wrote it. */
export function lineOfMessage(
  { orderOf }: Inbox,
  { id, at, origin, data }: Received,
): Line | undefined {
  if (origin.kind !== 'person' || data.click) return undefined;
  const quoted = data.forwarded ?? data.quoted?.text;
  return {
    id,
    person: origin.person,
    group: data.address.group,
    text: data.text,
    ...(quoted && { quoted }),
    ...(data.quoted && { quotedId: data.replyTo ?? data.address.thread }),
    ...(data.attachments && { attachments: data.attachments }),
    at: Date.parse(at),
    sentAt: Date.parse(data.sentAt),
    order: orderOf.get(id),
    externalId: data.externalId,
    commitmentIds: [],
  };
}

/** Takes an input out of the inbox, and gives it back if it was a message. */
export function takeInput(inbox: Inbox, inputId: string): Received | undefined {
  const others = [inbox.firedTimers, inbox.followUps, inbox.requests, inbox.news, inbox.reviews];
  if (others.some((inputs) => inputs.delete(inputId))) return undefined;
  const lane = mustGet(inbox.lanes, mustGet(inbox.laneOf, inputId, 'input'), 'lane');
  const message = lane.waiting.get(inputId);
  lane.waiting.delete(inputId);
  inbox.laneOf.delete(inputId);
  return message;
}

function laneAt(inbox: Inbox, key: string): InboxLane {
  return getOrAdd(inbox.lanes, key, () => ({ waiting: new Map(), unsettled: 0 }));
}

/** Has a lane wait for a turn or a decision. */
export function holdLane(inbox: Inbox, key: string, holderId: string): void {
  laneAt(inbox, key).unsettled += 1;
  inbox.laneOf.set(holderId, key);
}

/** Returns the key of the lane that it held, if it held one. */
export function releaseLane(inbox: Inbox, holderId: string): string | undefined {
  const key = inbox.laneOf.get(holderId);
  if (key === undefined) return undefined;
  inbox.laneOf.delete(holderId);
  mustGet(inbox.lanes, key, 'lane').unsettled -= 1;
  return key;
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    inbox: Inbox;
  }
}
