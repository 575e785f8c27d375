import type { Traits } from '@onduty/delivery';
import { entryOf, type Address, type EmployeeConfig } from '@onduty/kernel';
import { platformNamed, robotOf } from './platforms/index.js';

/** The webhook and the terminal have no limits, and know a repeat by its id. */
const OUR_OWN: Traits = {
  fits: () => true,
  gapMs: () => 0,
  perSecond: Infinity,
  maxFileBytes: Infinity,
  doubt: { kind: 'repeat', withinMs: Infinity },
};

export function traitsOf(config: EmployeeConfig, { channel, conversation }: Address): Traits {
  if (channel === 'local') return { ...OUR_OWN, maxEdits: Infinity };
  if (channel !== 'robot')
    return connectionTraitsOf(config, channel) ?? platformNamed(channel)?.traits ?? OUR_OWN;
  const robot = entryOf(config.robots, conversation);
  return robotOf(robot?.platform ?? '')?.traits ?? OUR_OWN;
}

/** Whether only the process that holds the account's connection can send for it. */
export function sendsOverConnection(config: EmployeeConfig, channel: string): boolean {
  return connectionTraitsOf(config, channel) !== undefined;
}

function connectionTraitsOf({ accounts }: EmployeeConfig, channel: string): Traits | undefined {
  const isConnected = entryOf(accounts, channel)?.mode === 'connection';
  return isConnected ? platformNamed(channel)?.connectionTraits : undefined;
}
