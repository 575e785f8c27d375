import { asPlainText } from './plain-text.js';

/** Controls, and what is invisible or reorders a line. */
const HIDDEN = /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Some chats open or close a block at three backticks anywhere. Their full-width twins do neither. */
function withoutFences(text: string): string {
  return text.replace(/`{3,}/g, (run) => '｀'.repeat(run.length));
}

/** Somebody else's prose, marked on every line so that none can pass for the employee's own. */
export function asBlockQuote(text: string): string {
  const lines = withoutFences(text).split(/\r\n|[\n\r\u0085\u2028\u2029]/);
  return lines.map((line) => `> ${asPlainText(line)}`).join('\n');
}

/** Somebody else's text where each character counts, such as a command. What is hidden is spelt out. */
export function asCodeBlock(text: string): string {
  const shown = withoutFences(text).replace(
    HIDDEN,
    (character) => `\\u{${character.codePointAt(0)?.toString(16) ?? ''}}`,
  );
  return `\`\`\`\n${shown}\n\`\`\``;
}
