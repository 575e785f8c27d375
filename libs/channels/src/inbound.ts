import type { IncomingHttpHeaders } from 'node:http';
import type { Inbound } from '@onduty/conversations';

export interface HookRequest {
  method: 'GET' | 'POST';
  headers: IncomingHttpHeaders;
  query: URLSearchParams;
  /** The bytes as they came, which is what is signed. */
  body: Buffer;
}

export type Hook<Item = Inbound> =
  /** Answered 401. The reason is for the service's log, and holds nothing from the request. */
  | { verdict: 'forged'; reason: string }
  /** Authentic, but not what the platform documents. Answered 400. */
  | { verdict: 'malformed'; reason: string }
  /** `items` are stored, and only then is it answered 200, with `reply` if there is one. */
  | { verdict: 'authentic'; items: Item[]; reply?: { type: string; body: string } };

/** The other end of a long connection. */
export interface InboundListener {
  /** Resolves once they are in the log. Acknowledge only then, and not at all if it rejects. */
  take(items: Inbound[]): Promise<void>;
  /** The platform has accepted the connection. */
  opened(): void;
  signal: AbortSignal;
}
