import { createHash } from 'node:crypto';

// No 0/O/Q/D, 1/I/L, 5/S, 8/B, 6/G, 2/Z or U/V pair is left to confuse.
const ALPHABET = '234679ACEFHJKMNPRTVWXY';
const LENGTH = 4;
const MOST_ATTEMPTS = 10_000;

/** Having both a letter and a digit, a code is never a word or a number. */
export function isCode(word: string): boolean {
  return /^[a-z\d]{4}$/i.test(word) && /[a-z]/i.test(word) && /\d/.test(word);
}

/** A code for people to type, which is the same for the same seed unless that one is taken. */
export function shortCode(seed: string, taken: (code: string) => boolean): string {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const digest = createHash('sha256').update(`${attempt}:${seed}`).digest();
    const bytes = [...digest.subarray(0, LENGTH)];
    const code = bytes.map((byte) => ALPHABET.charAt(byte % ALPHABET.length)).join('');
    if (isCode(code) && !taken(code)) return code;
  }
  throw new Error(`No short code is free after ${MOST_ATTEMPTS} attempts`);
}
