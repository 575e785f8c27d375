import { Echo } from '@onduty/kernel';

/** These hold no words, and look so much like keys that masking would spoil them. */
const OPAQUE = /^(id|data|encrypted_content|(thought_)?signature)$/;

export function maskEcho(echo: Echo, mask: (text: string) => string): Echo {
  const masked = JSON.stringify(echo, (key, value: unknown) =>
    typeof value === 'string' && !OPAQUE.test(key) ? mask(value) : value,
  );
  return Echo.parse(JSON.parse(masked));
}
