import {
  emptyQueue,
  mustGet,
  type Address,
  type PriorityQueue,
  type Cause,
  type EventData,
} from '@onduty/kernel';

export interface Outgoing extends EventData<'message.queued'> {
  id: string;
  cause: Cause;
  /** A `merged` message travels inside its carrier. A retry that is held is `waiting` again. */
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
  /** For an approval request or a program's question: the undecided messages that came before its last attempt. */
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
  /** Why the last attempt was not taken. */
  failure?: string;
  /** Why the channel refused it for good. */
  rejection?: string;
}

export interface Detour {
  home: Address;
  refusedBy: string[];
  /** It had got past every hold, and is not rationed again. */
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
  ready: PriorityQueue;
  /** The deadline of each attempt in flight, by message. */
  inFlight: PriorityQueue;
  rations: Map<string, Ration>;
  /** Until when each lane rests for its channel's rate limit, oldest first. */
  rests: Map<string, number>;
  /** By message, oldest first. */
  givenUp: Map<string, GivenUp>;
  /** Those of them of which the manager has yet to be told. */
  unreported: Set<string>;
  /** Messages, waiting or given up, that are out of date and have yet to be withdrawn. */
  outdated: Set<string>;
  /** The notification that each key was last used for, oldest first. */
  keys: Map<string, { messageId: string; at: number }>;
}

export function emptyOutbox(): Outbox {
  return {
    messages: new Map(),
    lanes: new Map(),
    ready: emptyQueue(),
    inFlight: emptyQueue(),
    rations: new Map(),
    rests: new Map(),
    givenUp: new Map(),
    unreported: new Set(),
    outdated: new Set(),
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

export function queuedTextOf({ transit, text }: Outgoing): string {
  return transit?.queuedText ?? text;
}

export function isWanted(outbox: Outbox, message: Outgoing): boolean {
  return partsOf(outbox, message).some((part) => !part.withdrawn);
}

export function mayHaveBeenSeen({ transit, detour }: Outgoing): boolean {
  return detour?.mayHaveArrived === true || mayHaveArrivedIn(transit);
}

export function mayHaveArrivedIn(transit: Transit | undefined): boolean {
  if (!transit) return false;
  return transit.doubt !== undefined || transit.isRepeat || transit.receiptIds.length > 0;
}

/** Each person has keys of their own, and so has the administrator. */
export function notificationKey(person: string | undefined, key: string): string {
  return `${person ?? ''}:${key}`;
}

/** Messages that have left the outbox. One `in_doubt` or `dead` may yet be `delivered`. */
export interface SendEnd {
  messages: Outgoing[];
  end: 'delivered' | 'in_doubt' | 'dead' | 'withdrawn';
  /** Present if they were delivered. */
  receipt?: Receipt;
}

export interface Receipt {
  at: number;
  attemptedAt: number;
  address: Address;
  /** It came from a channel that the message had left since. */
  isFromBefore: boolean;
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    outbox: Outbox;
  }
}
