import {
  causeOf,
  type Address,
  type Cause,
  type EventData,
  type EventOf,
  type LogEvent,
} from '@onduty/events';
import { emptyAgenda, schedule, type Agenda } from './agenda.js';
import { conversationKey } from './conversations.js';
import { getOrAdd, mustGet } from './maps.js';

export interface Outgoing extends EventData<'message.queued'> {
  id: string;
  cause: Cause;
  /** A `merged` message travels inside its carrier. The text is frozen in all but `waiting`. */
  phase: 'waiting' | 'merged' | 'released' | 'sending';
  /** When it is next looked at: the time it was queued, the end of a hold, or its retry. */
  notBefore: number;
  /** The channel named that time itself, so nothing brings it forward. */
  insisted: boolean;
  attempts: number;
  /** Attempts in a row that did not get through, rate limits aside. */
  failures: number;
  /** Present from its release on its present channel. */
  transit?: Transit;
  /** Present once it has left the address for which it was queued. */
  detour?: Detour;
  /** For an approval request: the undecided messages that came before its last attempt. */
  precededBy?: string[];
  carrierId?: string;
  mergedIds: string[];
  withdrawn: boolean;
}

/** How far a message has come on one channel. */
export interface Transit {
  /** Before it took on its passengers, or a word on being late. */
  queuedText: string;
  /** The pieces in which it goes. One, unless it is too long for the channel. */
  pieces: string[];
  /** One for each piece that is through. */
  receiptIds: (string | undefined)[];
  /** What becomes of attempts up to this one concerns an earlier piece or channel. */
  staleThrough: number;
  failures: number;
  attemptedAt: number;
  /** How long the conversation must rest after the last attempt. */
  gapMs: number;
  /** The present piece may have arrived. */
  doubt?: { attempt: number; since: number; reason: string; looks: number; absences: number };
  /** The present piece goes marked as a possible repeat. */
  isRepeat: boolean;
  /** Why the channel refused it for good. */
  rejection?: string;
}

export interface Detour {
  home: Address;
  refusedBy: string[];
  /** It had got past every hold, and is neither held nor rationed again. */
  wasReleased: boolean;
  mayHaveArrived: boolean;
  /** Where it was attempted before, oldest first, since a receipt may still come from there. */
  tried: { address: Address; lastAttempt: number; receiptIds: Transit['receiptIds'] }[];
}

/** One conversation's messages. One is out at a time, which keeps their order. */
export interface OutboxLane {
  waiting: Set<Outgoing>;
  active?: Outgoing;
  /** The last event that may have ended a hold. */
  hastenedBy?: string;
}

/** How much of the employee's own initiative a person has had. */
export interface Ration {
  lastAt: number;
  day: string;
  count: number;
}

/** A message that was given up, and waits for a person to resend or dismiss it. */
export interface GivenUp {
  message: Outgoing;
  inDoubt: boolean;
  reason: string;
  at: number;
}

/** Messages with no outcome. */
export interface Outbox {
  messages: Map<string, Outgoing>;
  lanes: Map<string, OutboxLane>;
  /** When each lane has something to send or to reconsider. */
  ready: Agenda;
  /** The deadline of each attempt in flight, by message. */
  inFlight: Agenda;
  rations: Map<string, Ration>;
  /** Until when each lane rests for its channel's rate limit, oldest first. */
  rests: Map<string, number>;
  /** By message, oldest first. */
  givenUp: Map<string, GivenUp>;
  /** Those of them of which the manager has yet to be told. */
  unreported: Set<string>;
  /** The notification that each key was last used for, oldest first. */
  keys: Map<string, { messageId: string; at: number }>;
}

export function emptyOutbox(): Outbox {
  return {
    messages: new Map(),
    lanes: new Map(),
    ready: emptyAgenda(),
    inFlight: emptyAgenda(),
    rations: new Map(),
    rests: new Map(),
    givenUp: new Map(),
    unreported: new Set(),
    keys: new Map(),
  };
}

/** A message and those merged into it. */
export function partsOf(outbox: Outbox, message: Outgoing): Outgoing[] {
  return [message, ...message.mergedIds.map((id) => mustGet(outbox.messages, id, 'message'))];
}

export function carrierOf(outbox: Outbox, message: Outgoing): Outgoing {
  return message.carrierId ? mustGet(outbox.messages, message.carrierId, 'message') : message;
}

export function isWanted(outbox: Outbox, message: Outgoing): boolean {
  return partsOf(outbox, message).some((part) => !part.withdrawn);
}

export function enqueue(outbox: Outbox, event: EventOf<'message.queued'>): void {
  const at = Date.parse(event.at);
  joinLane(outbox, {
    ...event.data,
    id: event.id,
    cause: causeOf(event),
    phase: 'waiting',
    notBefore: at,
    insisted: false,
    attempts: 0,
    failures: 0,
    mergedIds: [],
    withdrawn: false,
  });

  const { key } = event.data;
  if (key !== undefined) outbox.keys.set(key, { messageId: event.id, at });
}

export function joinLane(outbox: Outbox, message: Outgoing): void {
  outbox.messages.set(message.id, message);
  const key = conversationKey(message.address);
  getOrAdd(outbox.lanes, key, () => ({ waiting: new Set<Outgoing>() })).waiting.add(message);
  rescheduleLane(outbox, key);
}

/** A release that was overtaken by a withdrawal has no effect, and the outbox thinks again. */
export function release(
  outbox: Outbox,
  message: Outgoing,
  at: string,
  {
    merged,
    text = message.text,
    pieces,
    rationDay,
  }: Omit<EventData<'message.released'>, 'messageId'>,
): void {
  const passengers = merged.flatMap((id) => outbox.messages.get(id) ?? []);
  if (passengers.length < merged.length) return;

  const lane = mustGet(outbox.lanes, conversationKey(message.address), 'lane');
  lane.active = message;
  lane.waiting.delete(message);
  message.phase = 'released';
  message.transit = {
    queuedText: message.text,
    pieces: pieces ?? [text],
    receiptIds: [],
    staleThrough: message.attempts,
    failures: 0,
    attemptedAt: 0,
    gapMs: 0,
    isRepeat: [message, ...passengers].some(({ detour }) => detour?.mayHaveArrived),
  };
  message.text = text;
  message.mergedIds = merged;
  for (const passenger of passengers) {
    lane.waiting.delete(passenger);
    passenger.phase = 'merged';
    passenger.carrierId = message.id;
  }

  if (rationDay === undefined) return;
  const { person } = message.recipient;
  const earlier = outbox.rations.get(person);
  const count = earlier?.day === rationDay ? earlier.count + 1 : 1;
  outbox.rations.delete(person);
  outbox.rations.set(person, { lastAt: Date.parse(at), day: rationDay, count });
}

/** Takes a message out, with those merged into it, and returns them all. */
export function removeMessage(outbox: Outbox, message: Outgoing): Outgoing[] {
  const parts = partsOf(outbox, message);
  for (const part of parts) outbox.messages.delete(part.id);
  schedule(outbox.inFlight, message.id, undefined);

  const lane = mustGet(outbox.lanes, conversationKey(message.address), 'lane');
  lane.waiting.delete(message);
  if (lane.active === message) lane.active = undefined;
  return parts;
}

/** Has those of a lane's holds and retries that `matches` picks looked at again. */
export function hasten(
  outbox: Outbox,
  key: string,
  event: LogEvent,
  matches: (message: Outgoing) => boolean,
): void {
  const lane = outbox.lanes.get(key);
  if (!lane) return;

  lane.hastenedBy = event.id;
  const at = Date.parse(event.at);
  for (const message of lane.active ? [lane.active, ...lane.waiting] : lane.waiting) {
    if (!message.insisted && matches(message)) message.notBefore = Math.min(message.notBefore, at);
  }
  rescheduleLane(outbox, key);
}

export function rescheduleLane(outbox: Outbox, key: string): void {
  const lane = mustGet(outbox.lanes, key, 'lane');
  if (!lane.active && lane.waiting.size === 0) outbox.lanes.delete(key);

  const at = readyAt(lane);
  schedule(outbox.ready, key, at === undefined ? at : Math.max(at, outbox.rests.get(key) ?? at));
}

function readyAt({ active, waiting }: OutboxLane): number | undefined {
  if (active) return active.phase === 'sending' ? undefined : active.notBefore;

  let soonest: number | undefined;
  for (const message of waiting) {
    soonest = Math.min(soonest ?? Infinity, message.notBefore);
    // It is never held, so whatever was queued after it cannot be ready sooner.
    if (message.pace === 'now') break;
  }
  return soonest;
}
