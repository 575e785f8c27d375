import { parseMarkdown } from '@onduty/text/markdown';
import { percentEncoded, escapeEntities, render, type Style } from '../kit/markdown.js';

const MRKDWN: Style = {
  // Every mention begins with "<", so none survives this.
  escape: escapeEntities,
  bold: (text) => `*${text}*`,
  code: (text) => `\`${text}\``,
  block: (text) => `\`\`\`\n${text}\n\`\`\``,
  link(url, label) {
    const target = escapeEntities(url.replaceAll('|', percentEncoded));
    return label ? `<${target}|${label}>` : `<${target}>`;
  },
  newline: '\n',
};

export function toMrkdwn(markdown: string): string {
  return render(parseMarkdown(markdown), MRKDWN);
}

/** Back to what the person typed, without their mention of the employee. */
export function fromMrkdwn(text: string, botId: string | undefined): string {
  const typed = text.replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) => {
    if (target === `@${botId ?? ''}`) return '';
    if (target.startsWith('@')) return target;
    if (target.startsWith('#')) return label ? `#${label}` : target;
    if (target.startsWith('!')) return label ?? `@${target.slice(1)}`;
    if (label === undefined || target.endsWith(label))
      return target.startsWith('http') ? target : (label ?? target);
    return `${label} (${target})`;
  });
  return typed.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&').trim();
}
