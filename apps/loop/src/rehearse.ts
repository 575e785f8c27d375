import { beginRehearsal, rehearsalOf, withWaiting, type Rehearsed } from '@onduty/employee';
import type { Employee, Received } from '@onduty/kernel';
import { tickOf } from '@onduty/runtime';
import { drive, type ModelAccess } from './drive.js';

/** What would be decided about a message if the moment it was sent were now. Nothing is committed. */
export async function rehearse(
  current: Employee,
  message: Received,
  access: ModelAccess,
): Promise<Rehearsed> {
  const state = withWaiting(current, message);
  const clock = { ...access.clock, now: () => Date.parse(message.data.sentAt) };
  const tick = tickOf(clock);
  const { events, effect } = beginRehearsal(state, message, tick);
  const all = effect
    ? await drive(state, effect, { ...access, clock }, new AbortController().signal)
    : events;

  return rehearsalOf(state, all, tick.now);
}
