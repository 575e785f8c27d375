import { parseMarkdown } from '@onduty/text/markdown';
import { DISARMED_MARKDOWN, disarm, render, type Style } from '../kit/markdown.js';

/** What Markdown would eat. Nothing else is escaped, so that ordinary text has no backslashes. */
const MARKUP = /[*`~]|\\(?![\p{L}\p{N} ])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)/gu;

/** Code is shown as it is, backslashes too. */
const unescaped = (text: string) => text.replace(/\\([*`~\\_&])/g, '$1');

const STYLE: Style = {
  ...DISARMED_MARKDOWN,
  escape: (text) => disarm(text).replace(MARKUP, '\\$&'),
  code: (text) => DISARMED_MARKDOWN.code(unescaped(text)),
  block: (text) => DISARMED_MARKDOWN.block(unescaped(text)),
  newline: '  \n',
};

/** An AI bot cannot send plain text. */
export function toBotMarkdown(markdown: string): string {
  return render(parseMarkdown(markdown), STYLE);
}
