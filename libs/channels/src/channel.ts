import type { Address, EmployeeConfig, MessageKind } from '@onduty/events';

/** A channel must have come to an outcome by then. */
export const SEND_TIMEOUT_MS = 10_000;

export interface Delivery {
  /** The same on every attempt at one message. */
  id: string;
  employee: string;
  address: Address;
  text: string;
  kind: MessageKind;
  traceId: string;
}

/** A reason is stored in the log, so it never holds a URL, a secret or a response body. */
export type SendResult =
  | { outcome: 'confirmed'; receiptId?: string }
  /** Trying again would not help. */
  | { outcome: 'rejected'; reason: string }
  | { outcome: 'not_sent'; reason: string; retryAfterMs?: number }
  | { outcome: 'unknown'; reason: string };

export interface Channel {
  /** Makes one attempt, and never retries. Failure is a result, not an exception. */
  send(delivery: Delivery, config: EmployeeConfig): Promise<SendResult>;
  close?(): void;
}
