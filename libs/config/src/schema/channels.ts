import { secret, url } from './secrets.js';
import { section, unlessEmpty } from './section.js';
import { UNIMPLEMENTED } from './unimplemented.js';
import { text } from './values.js';

const webhook = section({ url, secret, botId: text.optional() });

const CHANNELS = { webhook: unlessEmpty(webhook) };

export const CHANNEL_NAMES = [...Object.keys(CHANNELS), ...UNIMPLEMENTED.channels];

export const channels = section(CHANNELS, UNIMPLEMENTED.channels);
