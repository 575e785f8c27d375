import { CATALOGUE, type LogEvent } from '@onduty/events';
import { removeCommitment } from './commitments.js';
import type { EmployeeState } from './employee.js';
import { olderThan } from './maps.js';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** Lets old things leave the state. It goes by the log's time, so that every replay agrees. */
export function expire(state: EmployeeState, event: LogEvent): void {
  // A verdict that is being written must not find that its commitment has just left.
  if (state.decisions.size > 0 || CATALOGUE[event.type].writer === 'coordinator') return;
  const now = Date.parse(event.at);
  if (Math.abs(now - state.sweptAt) < HOUR_MS) return;
  state.sweptAt = now;

  const { inbox, commitments, conversations, outbox, timers } = state;
  for (const identity of olderThan(inbox.seen, now - 7 * DAY_MS, (at) => at)) {
    inbox.seen.delete(identity);
  }
  for (const id of olderThan(commitments.overdueSince, now - 30 * DAY_MS, (at) => at)) {
    removeCommitment(commitments, timers, id);
  }
  for (const key of olderThan(conversations, now - 30 * DAY_MS, ({ activeAt }) => activeAt)) {
    conversations.delete(key);
  }
  for (const person of olderThan(outbox.rations, now - 30 * DAY_MS, ({ lastAt }) => lastAt)) {
    outbox.rations.delete(person);
  }
}
