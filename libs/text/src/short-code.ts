import { createHash } from 'node:crypto';

// Nothing here is easily taken for another character, as 0 is for O, 1 for I, or 5 for S.
const ALPHABET = '234679ACEFHJKMNPRTVWXY';
const LENGTH = 4;
const MOST_ATTEMPTS = 10_000;
const TIME_OR_DATE = /^\d+(?:am|pm|st|nd|rd|th|min|hrs?)$/i;

/** Having both a letter and a digit, a code is never a word or a number; nor is it "10am". */
export function isCode(word: string): boolean {
  const isMixed = /^[a-z\d]{4}$/i.test(word) && /[a-z]/i.test(word) && /\d/.test(word);
  return isMixed && !TIME_OR_DATE.test(word);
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
