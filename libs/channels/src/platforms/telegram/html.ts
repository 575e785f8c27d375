import { parseMarkdown } from '@onduty/text/markdown';
import { escapeEntities, render, type Style } from '../kit/markdown.js';

const HTML: Style = {
  // A bare @username would notify its owner. A word joiner, which has no width, prevents that.
  // At the end of a text, the name may go on in another style.
  escape: (text) => escapeEntities(text).replace(/(?<!\w)@(?=\w{4}|\w*$)/g, '@\u2060'),
  bold: (text) => `<b>${text}</b>`,
  code: (text) => `<code>${asTyped(text)}</code>`,
  block: (text) => `<pre>${asTyped(text)}</pre>`,
  link(url, label) {
    const target = escapeEntities(url);
    return label ? `<a href="${target.replaceAll('"', '%22')}">${label}</a>` : target;
  },
  newline: '\n',
};

/** Code mentions nobody, and gets copied. */
function asTyped(text: string): string {
  return text.replaceAll('@\u2060', '@');
}

export function toHtml(markdown: string): string {
  return render(parseMarkdown(markdown), HTML);
}
