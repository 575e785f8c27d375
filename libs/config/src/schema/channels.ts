import { z } from 'zod';
import { secret, url } from './secrets.js';
import { isMapping, section } from './section.js';
import { UNIMPLEMENTED } from './unimplemented.js';
import { text } from './values.js';

const webhook = section({ url, secret, botId: text.optional() });

/** A channel with nothing under it is not in use. */
function optionalChannel<Channel extends z.ZodType>(channel: Channel) {
  const isEmpty = (value: unknown) => isMapping(value) && Object.keys(value).length === 0;
  return z
    .preprocess((value) => (isEmpty(value) ? undefined : value), channel.optional())
    .optional();
}

const CHANNELS = { webhook: optionalChannel(webhook) };

export const CHANNEL_NAMES = [...Object.keys(CHANNELS), ...UNIMPLEMENTED.channels];

export const channels = section(CHANNELS, UNIMPLEMENTED.channels);
