import { Endpoint } from '@onduty/kernel';
import { extraBody } from './extra-body.js';
import { count, price } from './numbers.js';
import { apiKey, url } from './secrets.js';
import { section, unlessEmpty } from './section.js';
import { timeout } from './times.js';
import { oneOf, text } from './values.js';

const ENDPOINT = {
  provider: oneOf(Endpoint.shape.provider.options),
  model: text,
  baseUrl: url.optional(),
  apiKey: apiKey.optional(),
  timeout: timeout.prefault('30s'),
  maxOutputTokens: count.prefault('2000'),
  price: unlessEmpty(
    section({
      input: price,
      output: price,
      cachedInput: price.optional(),
      cacheWrite: price.optional(),
    }),
  ),
  extraBody: unlessEmpty(extraBody),
};

function asStored<Typed extends { timeout: number }>({ timeout, ...rest }: Typed) {
  return { ...rest, timeoutMs: timeout };
}

const fallback = unlessEmpty(section(ENDPOINT).transform(asStored));

export const model = unlessEmpty(section({ ...ENDPOINT, fallback }).transform(asStored));

export const transcription = unlessEmpty(
  section({ model: ENDPOINT.model, baseUrl: ENDPOINT.baseUrl, apiKey: ENDPOINT.apiKey }),
);
