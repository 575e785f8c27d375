import type { Address, Employee } from '@onduty/kernel';
import { addressesOf, presenceOf } from '@onduty/people';
import type { Outgoing } from './state.js';

export interface Route {
  address: Address;
  reason: 'present' | 'away';
}

/**
 * Where a message should go in place of its address: to where its person is, or from a screen that
 * they have left to their phone. A reply, and whatever is for a group or a thread, stays put.
 */
export function routeByPresence(
  state: Employee,
  message: Outgoing,
  now: number,
): Route | undefined {
  const { address, recipient, kind, detour } = message;
  if (kind === 'reply' || detour || address.group || address.thread !== undefined) return undefined;

  const present = presenceOf(state, recipient.person, now);
  if (present) {
    return present.channel === address.channel
      ? undefined
      : { address: present, reason: 'present' };
  }
  const [phone] = address.channel === 'local' ? addressesOf(state.config, recipient.person) : [];
  return phone && { address: phone, reason: 'away' };
}

/** The next of its person's channels that has not refused it. After the last comes the first again. */
export function fallbackFor({ config }: Employee, message: Outgoing): Address | undefined {
  const { address, recipient, detour } = message;
  if (address.group) return undefined;

  const { home = address, refusedBy = [] } = detour ?? {};
  const others = addressesOf(config, recipient.person).filter(
    ({ channel }) => channel !== home.channel,
  );
  const all = [home, ...others];
  const here = all.findIndex(({ channel }) => channel === address.channel);
  return [...all.slice(here + 1), ...all.slice(0, Math.max(here, 0))].find(
    ({ channel }) => !refusedBy.includes(channel),
  );
}
