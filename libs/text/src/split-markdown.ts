/** It is repeated in every piece of a message that is split, so a longer one is only text. */
export const FENCE = /^ {0,3}(`{3,20}|~{3,20})([^`]{0,70})$/;

/** Bounds the search for a cut. */
const LONGEST_PIECE = 8000;

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });

/**
 * Splits Markdown into pieces that each fit: between lines if it can, else between words, and never
 * inside a character. A code block that is cut is closed, and opened again in the next piece.
 */
export function split(markdown: string, fits: (piece: string) => boolean): string[] {
  const pieces: string[] = [];
  let rest = markdown;
  let opening = '';

  while (rest.length > LONGEST_PIECE || !fits(opening + rest)) {
    const cut = bestCut(rest, (head) => fits(closed(opening + head)));
    const head = opening + rest.slice(0, cut);
    const fence = openFenceIn(head);
    pieces.push(closed(head));
    opening = fence ? `${fence.line}\n` : '';
    rest = rest.slice(cut).replace(fence ? /^\n/ : /^\n+/, '');
    if (rest === '') break;
  }
  if (rest !== '') pieces.push(opening + rest);

  const worded = pieces.filter(hasWords);
  return worded.length > 0 ? worded : [markdown];
}

/** A cut beside a fence can leave a block with nothing in it, which no channel would take. */
function hasWords(piece: string): boolean {
  return piece.split('\n').some((line) => line.trim() !== '' && !FENCE.test(line));
}

function bestCut(text: string, fits: (head: string) => boolean): number {
  const window = text.slice(0, LONGEST_PIECE + 1);
  const most = longestFitting(window, fits);
  const head = text.slice(0, most);

  // An edge in the first half would waste most of a message.
  const edges = [
    head.lastIndexOf('\n\n'),
    head.lastIndexOf('\n'),
    afterLast(head, /[\s。！？；，]/g),
  ];
  const edge = edges.find((at) => at > most / 2 && fits(text.slice(0, at)));
  return edge ?? most;
}

/** At least one code point, so that splitting ends whatever the limit. */
function longestFitting(text: string, fits: (head: string) => boolean): number {
  const startOfCodePoint = (at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  let [low, high] = [0, Math.min(text.length, LONGEST_PIECE)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(text.slice(0, startOfCodePoint(middle)))) low = middle;
    else high = middle - 1;
  }

  const most = startOfCodePoint(low);
  const whole = graphemes.segment(text).containing(most)?.index ?? text.length;
  const [first = ''] = text;
  // A character that is over the limit by itself, such as a heap of accents, must be cut.
  return whole || most || first.length;
}

function afterLast(text: string, pattern: RegExp): number {
  return ([...text.matchAll(pattern)].at(-1)?.index ?? -2) + 1;
}

function closed(piece: string): string {
  const fence = openFenceIn(piece);
  return fence ? `${piece.replace(/\n$/, '')}\n${fence.marker}` : piece;
}

function openFenceIn(text: string): { line: string; marker: string } | undefined {
  let open: { line: string; marker: string } | undefined;
  for (const line of text.split('\n')) {
    const [, marker = '', after = ''] = FENCE.exec(line) ?? [];
    if (marker === '') continue;
    if (open) {
      if (marker.startsWith(open.marker) && after.trim() === '') open = undefined;
    } else {
      open = { line, marker };
    }
  }
  return open;
}
