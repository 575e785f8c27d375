import { toInstant, type Chase, type Emit, type LogEvent, type TimerPurpose } from '@onduty/events';
import type { Commitment, Employee, Outgoing } from '@onduty/state';

const DEFAULT_CHASE_MS = 30 * 60_000;

export function chaseInterval(chase: Chase): number {
  return chase.everyMs ?? DEFAULT_CHASE_MS;
}

export function setTimer(
  emit: Emit,
  commitmentId: string,
  purpose: TimerPurpose,
  dueAt: number,
): LogEvent {
  return emit('timer.set', { commitmentId, purpose, dueAt: toInstant(dueAt) });
}

/** A commitment's messages that have not reached the person, and are still meant to. */
export function undelivered(state: Employee, commitment: Commitment): Outgoing[] {
  return commitment.messageIds
    .flatMap((id) => state.outbox.messages.get(id) ?? [])
    .filter((message) => !message.withdrawn);
}

export function withdraw(emit: Emit, messages: Outgoing[]): LogEvent[] {
  return messages.map(({ id }) => emit('message.withdrawn', { messageId: id }));
}
