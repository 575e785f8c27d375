import { DAY_MS, type Employee } from '@onduty/kernel';
import { identify, personOf } from './identity.js';
import { userKey } from './state.js';

const FRESH_FOR_MS = 7 * DAY_MS;

/** Whether to ask a platform's directory about a user. Strangers who may not talk are left alone. */
export function needsProfile(
  { config, people }: Employee,
  channel: string,
  userId: string,
  now: number,
): boolean {
  const user = userKey({ channel, userId });
  const isWelcome =
    config.accounts[channel]?.strangers === 'allow' ||
    people.admitted.has(user) ||
    personOf(config, identify(config, channel, userId)) !== undefined;
  return isWelcome && now - (people.profiles.get(user)?.at ?? 0) > FRESH_FOR_MS;
}
