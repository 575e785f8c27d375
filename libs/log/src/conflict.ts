import { JetStreamApiCodes, JetStreamApiError } from '@nats-io/jetstream';

const CONFLICTS: number[] = [
  JetStreamApiCodes.StreamWrongLastSequence,
  JetStreamApiCodes.StreamWrongLastSequenceUnknown,
];

/** The write expected a sequence, and another write came first. */
export function isConflict(error: unknown): boolean {
  return error instanceof JetStreamApiError && CONFLICTS.includes(error.code);
}
