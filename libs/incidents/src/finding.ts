import type { Cause } from '@onduty/kernel';
import { describeDuration } from '@onduty/time';
import type { IncidentCause } from './events.js';

export interface Thresholds {
  /** How late a service's work may be, and how long a server may be out of reach. */
  graceMs: number;
  /** How long a task may wait for a worker or report nothing, and the time between remedies. */
  silenceMs: number;
  /** The least time between a model's reviews of one task. */
  reviewMs: number;
  repeatMs: number;
}

/** Something that is wrong now. */
export interface Finding {
  /** The employee under whom it is recorded, or `INSTALLATION`. */
  ledger: string;
  cause: IncidentCause;
  subject: string;
  summary: string;
  /** The chain of events that it belongs to. */
  trace?: Cause;
}

export function describeWait(since: number, now: number): string {
  return describeDuration(now - since, 'en');
}
