import { findLabelled } from './labels.js';
import { findValues, MASK, maskSecrets } from './mask.js';
import { codeAt } from './span.js';

/** The numbers of up to 8 digits that masking takes for secrets, because of what they are called. */
export function codesIn(text: string): string[] {
  return findLabelled(text).flatMap((span) => codeAt(text, span) ?? []);
}

/**
 * Puts the codes of `original` back into words that were copied from its masked form. Where it
 * cannot be told which secret a mask stands for, the mask stays.
 */
export function restoreCodes(copy: string, original: string): string {
  const secrets = [...findLabelled(original), ...findValues(original, [MASK])]
    .sort(([one], [other]) => one - other)
    // One value may be found by two of its labels.
    .filter(([start], index, spans) => start !== spans[index - 1]?.[0])
    .map((span) => codeAt(original, span));
  const [start = '', ...parts] = copy.split(MASK);
  if (secrets.length !== 1 && secrets.length !== parts.length) return copy;

  const filled = (write: (code: string) => string) =>
    parts.reduce((text, part, index) => {
      const code = secrets[secrets.length === 1 ? 0 : index];
      return text + (code === undefined ? MASK : write(code)) + part;
    }, start);
  const plain = filled((code) => code);
  if (maskSecrets(plain) === copy) return plain;
  // The copy has lost a label, and only that keeps a code out of later prompts.
  const isChinese = /\p{Script=Han}/u.test(copy);
  return filled((code) => (isChinese ? `（密码：${code}）` : `(passcode: ${code})`));
}
