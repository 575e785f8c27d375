import { FENCE } from './split-markdown.js';

export type Span =
  | { kind: 'text' | 'bold' | 'code'; text: string }
  /** Without a label, it was a bare URL. */
  | { kind: 'link'; url: string; label?: string };

export type Block = { kind: 'line'; spans: Span[] } | { kind: 'code'; text: string };

const HEADING = /^#{1,6} +(\S.*)$/;
/**
 * A bare URL ends where Chinese text or punctuation begins, though Markdown would read on. A last
 * bracket is its own only if it has just opened one.
 */
const BARE_URL =
  /(https?:\/\/[\x21-\x3b=?-\x5f\x61-\x7e]*(?:[\w/=#%+-]|(?<=\([\w%,.'+-]{1,200})\)))/;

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
