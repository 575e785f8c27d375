import type { EmployeeState, LogEvent } from '@onduty/kernel';
import { hasten } from './lanes.js';

/** They are awake, so what was waiting for their night to end may go. */
export function notePresence(
  { people, outbox }: EmployeeState,
  event: LogEvent,
  { person, channel }: { person: string; channel: string },
): void {
  people.presence.set(person, { at: Date.parse(event.at), channel });
  for (const [key, { waiting }] of outbox.lanes) {
    const isTheirs = (message: { recipient: { person: string }; pace: string }) =>
      message.recipient.person === person && message.pace === 'awaited';
    if ([...waiting].some(isTheirs)) hasten(outbox, key, event, isTheirs);
  }
}
