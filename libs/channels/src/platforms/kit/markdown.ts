import { parseMarkdown, type Block, type Span } from '@onduty/text/markdown';

export function isText(blocks: Block[]): boolean {
  const isUnstyled = (span: Span) => span.kind === 'text' || (span.kind === 'link' && !span.label);
  return blocks.every((block) => block.kind === 'line' && block.spans.every(isUnstyled));
}

/** A platform's own markup. Every text reaches the other functions through `escape`. */
export interface Style {
  escape: (text: string) => string;
  bold: (text: string) => string;
  code: (text: string) => string;
  block: (text: string) => string;
  link: (url: string, label: string | undefined) => string;
  newline: string;
}

export function render(blocks: Block[], style: Style): string {
  const { escape } = style;
  const renderSpan = (span: Span) => {
    if (span.kind === 'link') return style.link(span.url, span.label && escape(span.label));
    return span.kind === 'text' ? escape(span.text) : style[span.kind](escape(span.text));
  };
  return blocks
    .map((block) =>
      block.kind === 'code'
        ? style.block(escape(block.text))
        : block.spans.map(renderSpan).join(''),
    )
    .join(style.newline);
}

/** For a message with no markup. It is disarmed whole, since a mention may be cut across styles. */
export function plainOf(blocks: Block[]): string {
  const asIs = (text: string) => text;
  const text = render(blocks, {
    escape: asIs,
    bold: asIs,
    code: asIs,
    block: asIs,
    link: (url, label) => (label ? `${label} ${url}` : url),
    newline: '\n',
  });
  return disarm(text);
}

export function escapeEntities(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/**
 * For platforms that find tags, mentions and links in any text, and have no way to escape them. A
 * full-width twin reads the same and does nothing.
 */
export function disarm(text: string): string {
  return text
    .replace(/<(?!\s)/g, '＜')
    .replace(/@(?=_?all\b|_user|所有人)/gi, '＠')
    .replaceAll('](', ']（');
}

/** Markdown again, for platforms that read their own dialect of it. */
export const DISARMED_MARKDOWN: Style = {
  escape: disarm,
  bold: (text) => `**${text}**`,
  code: (text) => `\`${text}\``,
  block: (text) => `\`\`\`\n${text}\n\`\`\``,
  // The space keeps a "!" before it from making an image of it.
  link: (url, label) =>
    label ? ` [${label}](${url.replace(/[()]/g, percentEncoded)})` : disarm(url),
  newline: '\n',
};

export function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}

/** As text if it has no styles, since a platform's Markdown would eat characters of it. */
export function textOrMarkdown(markdown: string, newline = '\n') {
  const blocks = parseMarkdown(markdown);
  return isText(blocks)
    ? ({ type: 'text', content: plainOf(blocks) } as const)
    : ({ type: 'markdown', content: render(blocks, { ...DISARMED_MARKDOWN, newline }) } as const);
}
