import type { Address, Employee, EmployeeConfig, MessageKind, Tick } from '@onduty/kernel';

/** A channel must have come to an outcome by then. */
export const SEND_TIMEOUT_MS = 10_000;

/** One message on the channel: the whole of ours, or one part of a long one. */
export interface Delivery {
  /** The same on every attempt at it. At most 48 characters of `[A-Za-z0-9_-]`. */
  id: string;
  employee: string;
  address: Address;
  /** Markdown, which the channel renders. Nothing in it may become a mention. */
  text: string;
  kind: MessageKind;
  traceId: string;
  /** One row for each approval that it asks for. A channel without buttons leaves them out. */
  buttons?: Button[][];
  /**
   * Present only within `traits.maxFileBytes`. The file is then the whole message, and `text` only
   * names it. If it is `rejected`, the outbox says so in words, under the same id.
   */
  file?: DeliveredFile;
}

export interface DeliveredFile {
  /** With no folder in it. */
  name: string;
  mediaType: string;
  bytes: Uint8Array;
}

export interface Button {
  label: string;
  /** Comes back in a `click`. At most 64 bytes. */
  value: string;
  style: 'primary' | 'danger';
}

/** A reason is stored in the log, so it never holds a URL, a secret or a response body. */
export type SendResult =
  | { outcome: 'confirmed'; receiptId?: string }
  /** Trying again would not help, except at the address to which its group has `moved`. */
  | { outcome: 'rejected'; reason: string; moved?: { from: string; to: Address } }
  /** `retryAfterMs` marks a rate limit, which is no sign that the channel is broken. */
  | { outcome: 'not_sent'; reason: string; retryAfterMs?: number }
  | { outcome: 'unknown'; reason: string };

/** What a look for a message in doubt came to. `unknown` means that the look itself failed. */
export type FindResult =
  | Extract<SendResult, { outcome: 'confirmed' }>
  | { outcome: 'absent' }
  | { outcome: 'unknown'; reason: string };

export interface Edit extends Pick<Delivery, 'id' | 'employee' | 'address' | 'text'> {
  receiptId: string;
}

/** One employee's way out through one channel. */
export interface Channel {
  /** Makes one attempt, and never retries. Failure is a result, not an exception. */
  send(delivery: Delivery): Promise<SendResult>;
  /** Looks for a delivery that was first attempted at `since`, where `traits.doubt` says it can. */
  findSent?(delivery: Delivery, since: number): Promise<FindResult>;
  /** Puts other words in a message that it has confirmed, where `traits.maxEdits` says it can. */
  edit?(delivery: Edit): Promise<SendResult>;
}

/** What the outbox's rules must know of a channel. */
export interface Traits {
  /** Whether this Markdown, once rendered, is within the limit for one message. */
  fits(markdown: string, address: Address): boolean;
  /** The least time between two messages in one conversation. */
  gapMs(address: Address): number;
  /** The most messages a second, over all of an account's conversations. */
  perSecond: number;
  /** The largest file that it takes. Absent, it takes none. */
  maxFileBytes?: number;
  /** How often one message may be changed. Absent, never. */
  maxEdits?: number;
  /** What can be done about a send whose outcome is unknown. */
  doubt:
    /** The channel drops a repeat that comes this soon after the first attempt. */
    { kind: 'repeat'; withinMs: number } | { kind: 'look_up' } | { kind: 'cannot_tell' };
}

export type TraitsOf = (config: EmployeeConfig, address: Address) => Traits;

/** What the outbox works with in one step. */
export interface OutboxContext {
  state: Employee;
  tick: Tick;
  traitsOf: (address: Address) => Traits;
}
