import { PLATFORMS, type ChatPlatform } from '@onduty/channels/platforms';
import type { AccountConfig, EmployeeConfig } from '@onduty/kernel';
import { z } from 'zod';
import { secret, secretUrl, template, url } from './secrets.js';
import { section, unlessEmpty } from './section.js';
import { named, oneOf, text } from './values.js';

/** Those on which a person has an id. */
export const CHANNEL_NAMES = ['webhook', ...PLATFORMS.map(({ name }) => name)];

const KINDS = { secret, url, id: template };

const webhook = section({ url, secret, botId: text.optional() });

const robot = section({
  platform: oneOf(PLATFORMS.filter(({ robot }) => robot).map(({ name }) => name)),
  url: secretUrl,
  secret: secret.optional(),
});

function account(platform: ChatPlatform) {
  const settings = Object.entries(platform.settings).map(
    ([name, { kind, description }]) =>
      [name, KINDS[kind].optional().describe(description)] as const,
  );
  const common = {
    mode: oneOf(platform.modes).optional(),
    strangers: oneOf(['allow', 'ask']).default(platform.open ? 'ask' : 'allow'),
  };

  return section({ ...Object.fromEntries(settings), ...common }).transform(
    ({ mode: chosen, strangers, ...given }, context): AccountConfig => {
      const values = z.record(z.string(), z.string()).parse(given);
      const [usual = 'webhook'] = platform.modes;
      const implied = platform.modes.find((mode) =>
        Object.keys(values).some((name) => platform.settings[name]?.needed === mode),
      );
      const mode = chosen ?? implied ?? usual;

      for (const [name, { needed, description }] of Object.entries(platform.settings)) {
        if (name in values || (needed !== 'always' && needed !== mode)) continue;
        context.addIssue({ code: 'custom', path: [name], message: `is missing. ${description}` });
      }
      return { mode, strangers, settings: values };
    },
  );
}

const accounts = Object.fromEntries(
  PLATFORMS.map((platform) => [platform.name, unlessEmpty(account(platform))]),
);

/** One section in the file, and three in the log. */
export const channels = section({
  ...accounts,
  webhook: unlessEmpty(webhook),
  robots: named('robot', robot).prefault({}),
}).transform(
  ({ webhook, robots, ...rest }): Pick<EmployeeConfig, 'channels' | 'accounts' | 'robots'> => {
    const given = Object.entries(rest as Record<string, AccountConfig | undefined>);
    const accounts = given.flatMap(([name, one]) => (one ? [[name, one] as const] : []));
    return { channels: { webhook }, accounts: Object.fromEntries(accounts), robots };
  },
);
