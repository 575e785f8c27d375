import { z } from 'zod';

/** Anything but an address on the web is left out. */
export const webLink = z
  .url({ protocol: /^https?$/ })
  .transform((url) => new URL(url).href)
  .optional()
  .catch(undefined);

export const optionalText = z.string().optional().catch(undefined);
