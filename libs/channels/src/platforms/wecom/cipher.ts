import { createDecipheriv } from 'node:crypto';

export const BLOCK_BYTES = 32;

/** For callbacks and a bot's files, which are padded to 32 bytes and not to AES's 16. Throws if it cannot. */
export function decipher(base64Key: string, ciphertext: Buffer): Buffer {
  const key = Buffer.from(base64Key, 'base64');
  const cipher = createDecipheriv('aes-256-cbc', key, key.subarray(0, 16)).setAutoPadding(false);
  const padded = Buffer.concat([cipher.update(ciphertext), cipher.final()]);
  const padding = padded.at(-1) ?? 0;
  const isPadded =
    padding > 0 &&
    padding <= BLOCK_BYTES &&
    padded.subarray(-padding).every((byte) => byte === padding);
  if (!isPadded) throw new Error('wrong padding');
  return padded.subarray(0, -padding);
}
