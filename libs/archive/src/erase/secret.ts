import { isDeepStrictEqual } from 'node:util';
import { BadInputError } from '../bad-input.js';
import { readable } from '../commits.js';
import type { Eraser } from './eraser.js';
import { excerptsOf, withExcerpts } from './excerpts.js';
import { escaped, mapStrings, mapWords } from './strings.js';

const MASK = '[secret]';
/** A shorter one would also turn up in ordinary text. No field grows, since this is the mask's length. */
const SHORTEST = 8;

/** Masks a secret in every string, marked or not, and in the forms that it takes in JSON and URLs. */
export function secretEraser(secret: string): Eraser {
  if (secret.length < SHORTEST) {
    throw new BadInputError(`A secret must have at least ${SHORTEST} characters.`);
  }
  const forms = formsOf(secret);
  const mask = (text: string) => forms.reduce((left, form) => left.replaceAll(form, MASK), text);
  const maskEnds = (text: string) => forms.reduce(maskCutEnds, text);

  return {
    object: mask,
    binary(bytes) {
      const holds = (form: string) => bytes.includes(form) || bytes.includes(form, 0, 'utf16le');
      const isFound = forms.some(holds) || bytes.includes(Buffer.from(secret, 'utf16le').swap16());
      return isFound ? MASK : undefined;
    },
    event(stored) {
      const event = readable(stored);
      const masked = mapStrings(stored, mask);
      if (!event) return masked;

      // A "secret" that is the name of an optional field would drop that field unnoticed.
      const reread = readable(masked);
      if (!reread || !isDeepStrictEqual(reread, mapStrings(event, mask))) {
        throw new BadInputError(`Nothing was erased, because ${event.type} cannot do without it.`);
      }
      const trimmed = mapWords(reread, maskEnds);
      const left = isDeepStrictEqual(trimmed, reread) ? masked : trimmed;
      return withExcerpts(left, excerptsOf(masked).map(maskEnds));
    },
  };
}

/** A key of several lines is found however its file ends them, and where they were joined. */
function formsOf(secret: string): string[] {
  const lines = secret.split(/\r?\n/);
  const spellings = [secret, ...['\r\n', '\n', ' '].map((lineEnd) => lines.join(lineEnd))];
  const forms = spellings.flatMap((text) => {
    return [escaped(escaped(text)), escaped(text), encodeURIComponent(text.toWellFormed()), text];
  });
  return [...new Set(forms)].filter(({ length }) => length >= SHORTEST);
}

/** Words are shortened, and split into pieces, without regard for a secret in them. */
function maskCutEnds(text: string, secret: string): string {
  if (!text.includes(secret.slice(0, SHORTEST)) && !text.includes(secret.slice(-SHORTEST)))
    return text;
  let left = text;
  for (let length = secret.length - 1; length >= SHORTEST; length--) {
    const [head, tail] = [secret.slice(0, length), secret.slice(-length)];
    left = left.replaceAll(`${head}…`, `${MASK}…`);
    if (left.endsWith(head)) left = left.slice(0, -length) + MASK;
    if (left.startsWith(tail)) left = MASK + left.slice(length);
  }
  return left;
}
