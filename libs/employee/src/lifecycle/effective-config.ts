import { withPolicy, type EmployeeConfig, type EmployeeState } from '@onduty/kernel';
import { profileOf } from '@onduty/people';
import { listenAfterGroupMoves } from '../moved-groups.js';

/** The file under the policy in force. The directories fill in what it does not say of people. */
export function effectiveConfig(state: EmployeeState): EmployeeConfig | undefined {
  const { governance, people: known, movedGroups } = state;
  const { file, policy } = governance;
  if (!file || !policy) return undefined;

  const config = withPolicy(file.config, policy);
  for (const person of Object.values(config.people)) {
    const name = profileOf(known, person.channels, 'name')?.name;
    if (person.name === undefined && name !== undefined)
      Object.assign(person, { name, nameUnverified: true });
    person.timezone ??= profileOf(known, person.channels, 'timezone')?.timezone;
  }
  config.inbox = { ...config.inbox, listen: listenAfterGroupMoves(config.inbox, movedGroups) };
  return config;
}
