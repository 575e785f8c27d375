import {
  causeOf,
  conversationKey,
  getOrAdd,
  mustGet,
  schedule,
  type EventData,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import { partsOf, queuedTextOf, type Outbox, type OutboxLane, type Outgoing } from '../state.js';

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

/** Gives a message its lane's turn. */
export function activate(outbox: Outbox, message: Outgoing): void {
  const lane = mustGet(outbox.lanes, conversationKey(message.address), 'lane');
  lane.active = message;
  lane.waiting.delete(message);
  message.phase = 'released';
}

/** A retry that is held gives up its turn, so that it blocks nothing, and keeps its place. */
export function hold(
  outbox: Outbox,
  message: Outgoing,
  { until, asOf }: EventData<'message.held'>,
): void {
  const lane = mustGet(outbox.lanes, conversationKey(message.address), 'lane');
  // The outbox may have decided on it just before what ends it. If so, it thinks again.
  if (asOf !== lane.hastenedBy) return;
  message.notBefore = Date.parse(until);
  if (message.phase !== 'released') return;

  message.phase = 'waiting';
  message.insisted = false;
  if (lane.active !== message) return;
  lane.active = undefined;
  lane.waiting = new Set([message, ...lane.waiting]);
}

/**
 * A release that was overtaken by a withdrawal has no effect, and the outbox thinks again. A second
 * release only changes the body. Returns the passengers that it leaves behind.
 */
export function release(
  outbox: Outbox,
  message: Outgoing,
  at: string,
  {
    merged,
    text = queuedTextOf(message),
    pieces,
    rationDay,
  }: Omit<EventData<'message.released'>, 'messageId'>,
): Outgoing[] {
  const passengers = merged.flatMap((id) => outbox.messages.get(id) ?? []);
  if (passengers.length < merged.length) return [];
  const left = partsOf(outbox, message).filter(({ id }) => ![message.id, ...merged].includes(id));
  for (const { id } of left) outbox.messages.delete(id);

  const lane = mustGet(outbox.lanes, conversationKey(message.address), 'lane');
  activate(outbox, message);
  message.transit = {
    queuedText: queuedTextOf(message),
    pieces: pieces ?? [text],
    receiptIds: [],
    staleThrough: message.attempts,
    failures: message.transit?.failures ?? 0,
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

  if (rationDay !== undefined) useRation(outbox, message.recipient.person, rationDay, at);
  return left;
}

function useRation({ rations }: Outbox, person: string, day: string, at: string): void {
  const earlier = rations.get(person);
  const count = earlier?.day === day ? earlier.count + 1 : 1;
  rations.delete(person);
  rations.set(person, { lastAt: Date.parse(at), day, count });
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
