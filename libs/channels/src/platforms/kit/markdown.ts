import { FENCE } from '@onduty/text';

export type Span =
  | { kind: 'text' | 'bold' | 'code'; text: string }
  /** Without a label, it was a bare URL. */
  | { kind: 'link'; url: string; label?: string };

export type Block = { kind: 'line'; spans: Span[] } | { kind: 'code'; text: string };
const HEADING = /^#{1,6} +(\S.*)$/;
/** A bare URL ends where Chinese text or punctuation begins, though Markdown would read on. */
const BARE_URL = /(https?:\/\/[\x21-\x3b=?-\x5f\x61-\x7e]*[\w/=#%+-])/;

// None reads past its own next delimiter, so a hostile line takes no longer than any other. A full
// parser does, and also finds no bold in 「**注意：**请」.
const CODE = /(?<!`)(?<ticks>`+)(?<code>[^`]+)\k<ticks>(?!`)/;
const BOLD = /(?<![a-z\d*])\*\*(?<bold>[^\s*](?:[^*]*[^\s*])?)\*\*/;
const LINK = /\[(?<label>[^[\]]*)\]\((?<href>https?:\/\/(?:[^\s()]|\([^\s()]*\)){1,2000})\)/;
const STYLED = new RegExp([CODE, BOLD, LINK].map(({ source }) => source).join('|'), 'gi');

/**
 * The part of Markdown that chats share: bold, code, links and headings. All else stays as it was
 * typed, since most texts are a person's own words, in which `a*b*c` and `<b>` mean themselves.
 */
export function parseMarkdown(markdown: string): Block[] {
  const blocks: Block[] = [];
  let code: { marker: string; lines: string[] } | undefined;

  for (const line of markdown.split(/\r?\n/)) {
    const [, marker, language = ''] = FENCE.exec(line) ?? [];
    if (code && marker?.startsWith(code.marker) && language.trim() === '') {
      blocks.push({ kind: 'code', text: code.lines.join('\n') });
      code = undefined;
    } else if (code) {
      code.lines.push(line);
    } else if (marker === undefined) {
      blocks.push({ kind: 'line', spans: spansOf(line) });
    } else {
      code = { marker, lines: [] };
    }
  }
  return code ? [...blocks, { kind: 'code', text: code.lines.join('\n') }] : blocks;
}

function spansOf(line: string): Span[] {
  const heading = HEADING.exec(line)?.[1];
  if (heading !== undefined) return [{ kind: 'bold', text: heading }];

  const spans: Span[] = [];
  let from = 0;
  for (const match of line.matchAll(STYLED)) {
    const span = styled(match.groups ?? {});
    if (!span) continue;
    spans.push(...plain(line.slice(from, match.index)), span);
    from = match.index + match[0].length;
  }
  return [...spans, ...plain(line.slice(from))];
}

function styled({
  code,
  bold,
  label,
  href = '',
}: Record<string, string | undefined>): Span | undefined {
  if (code !== undefined) return { kind: 'code', text: code };
  if (bold !== undefined) return { kind: 'bold', text: bold };
  const url = URL.parse(href);
  return url ? { kind: 'link', url: url.href, label: label || undefined } : undefined;
}

function plain(text: string): Span[] {
  return text.split(BARE_URL).flatMap((part, index): Span[] => {
    if (index % 2 === 1) return [{ kind: 'link', url: part }];
    return part === '' ? [] : [{ kind: 'text', text: part }];
  });
}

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
    label ? ` [${label}](${url.replace(/[()]/g, escapeCharacter)})` : disarm(url),
  newline: '\n',
};

export function escapeCharacter(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}

/** As text if it has no styles, since a platform's Markdown would eat characters of it. */
export function textOrMarkdown(markdown: string, newline = '\n') {
  const blocks = parseMarkdown(markdown);
  return isText(blocks)
    ? ({ type: 'text', content: plainOf(blocks) } as const)
    : ({ type: 'markdown', content: render(blocks, { ...DISARMED_MARKDOWN, newline }) } as const);
}
