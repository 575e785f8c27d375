import { causeOf, type Cause, type EventData, type EventOf, type LogEvent } from '@onduty/events';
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
  /** For an approval request: the undecided messages that came before its last attempt. */
  precededBy?: string[];
  carrierId?: string;
  mergedIds: string[];
  withdrawn: boolean;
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

/** Messages with no outcome. */
export interface Outbox {
  messages: Map<string, Outgoing>;
  lanes: Map<string, OutboxLane>;
  /** When each lane has something to send or to reconsider. */
  ready: Agenda;
  /** The deadline of each attempt in flight, by message. */
  inFlight: Agenda;
  rations: Map<string, Ration>;
}

export function emptyOutbox(): Outbox {
  return {
    messages: new Map(),
    lanes: new Map(),
    ready: emptyAgenda(),
    inFlight: emptyAgenda(),
    rations: new Map(),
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
  const message: Outgoing = {
    ...event.data,
    id: event.id,
    cause: causeOf(event),
    phase: 'waiting',
    notBefore: Date.parse(event.at),
    insisted: false,
    attempts: 0,
    mergedIds: [],
    withdrawn: false,
  };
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
  { merged, text, rationDay }: Omit<EventData<'message.released'>, 'messageId'>,
): void {
  const passengers = merged.flatMap((id) => outbox.messages.get(id) ?? []);
  if (passengers.length < merged.length) return;

  const lane = mustGet(outbox.lanes, conversationKey(message.address), 'lane');
  lane.active = message;
  lane.waiting.delete(message);
  message.phase = 'released';
  message.text = text ?? message.text;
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
  schedule(outbox.ready, key, readyAt(lane));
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
