import { readEnvironment, timeout } from '@onduty/config';
import { z } from 'zod';

const webUrl = z.url({ protocol: /^https?$/, error: 'expected an http or https URL' });

const Environment = z
  .object({
    ONDUTY_ALERT_URL: webUrl.optional(),
    ONDUTY_ALERT_SECRET: z.string().optional(),
    ONDUTY_HEARTBEAT_URL: webUrl.optional(),
    /** Where the API is. */
    ONDUTY_URL: webUrl.optional(),
    ONDUTY_WATCHDOG_PORT: z.coerce.number().int().min(0).max(65535).optional(),
    ONDUTY_WATCHDOG_PATIENCE: timeout.prefault('1m'),
    ONDUTY_WATCHDOG_SILENCE: timeout.prefault('10m'),
    ONDUTY_WATCHDOG_REVIEW: timeout.prefault('15m'),
    ONDUTY_WATCHDOG_REPEAT: timeout.prefault('1h'),
  })
  .refine((given) => !given.ONDUTY_ALERT_URL || given.ONDUTY_ALERT_SECRET, {
    path: ['ONDUTY_ALERT_SECRET'],
    error: 'is not set, and alerts to ONDUTY_ALERT_URL are signed with it',
  });

export type WatchdogSettings = z.infer<typeof Environment>;

export function readWatchdogSettings(env: NodeJS.ProcessEnv): WatchdogSettings {
  return readEnvironment(Environment, env);
}
