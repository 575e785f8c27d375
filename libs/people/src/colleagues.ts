import type { EmployeeConfig } from '@onduty/kernel';

/** Everybody but the speaker, with each name that a message may call them by. */
export function colleaguesOf({ people }: EmployeeConfig, speaker: string) {
  return Object.entries(people)
    .filter(([key]) => key !== speaker)
    .map(([key, { name, aliases, channels }]) => ({
      key,
      // A mention on Slack comes as an id.
      names: [key, ...(name ? [name] : []), ...aliases, ...Object.values(channels)],
    }));
}
