import type { Span } from '@onduty/time';

const FULL_WIDTH_OFFSET = 0xfee0;
/** Pairs of a variant and the form that the grammar is written in. */
const VARIANTS = new Map(
  `’' ‘' 。. 鬧闹 鐘钟 鈴铃 設设 個个 幫帮 請请 刪删 關关 閉闭 別别 記记 麼么 嗎吗 沒没 還还 經经
   確确 認认 為为 遲迟 後后 過过 謝谢 這这 們们 給给 訴诉 顯显 計计 時时 讓让 兩两 幾几 會会 煩烦`
    .split(/\s+/)
    .map((pair) => [pair.charAt(0), pair.charAt(1)]),
);
const FOLDABLE = new RegExp(`[A-Z！-～${[...VARIANTS.keys()].join('')}]`, 'g');
const PUNCTUATION = ' \n,.;:!?、~-–—•…';
const UNSPACED = /(?![０-９Ａ-Ｚａ-ｚ])[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u;
/** No closing formula is longer, so only this much is searched for one. */
const LONGEST_ENDING = 48;

/** Lower case, half width and simplified, with every offset unchanged. */
export function normalize(text: string): string {
  return text.replace(FOLDABLE, (character) => {
    const code = character.charCodeAt(0);
    const narrow = code > 0xff00 ? String.fromCharCode(code - FULL_WIDTH_OFFSET) : character;
    return VARIANTS.get(character) ?? narrow.toLowerCase();
  });
}

/** A person's words, matched in their folded form and quoted in their original one. */
export class Phrase {
  private constructor(
    readonly text: string,
    readonly folded: string,
  ) {}

  static of(raw: string): Phrase {
    const text = raw
      .toWellFormed()
      .replace(/\u200b/g, '')
      .replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? '\n' : ' '));
    return new Phrase(text, normalize(text));
  }

  get length(): number {
    return this.text.length;
  }

  get isEmpty(): boolean {
    return this.text === '';
  }

  has(pattern: RegExp): boolean {
    return pattern.test(this.folded);
  }

  find(pattern: RegExp): Span | undefined {
    const match = pattern.exec(this.folded);
    return match ? { start: match.index, end: match.index + match[0].length } : undefined;
  }

  findAll(pattern: RegExp): Span[] {
    return Array.from(this.folded.matchAll(new RegExp(pattern, 'gs')), (match) => ({
      start: match.index,
      end: match.index + match[0].length,
    }));
  }

  slice(start: number, end?: number): Phrase {
    return new Phrase(this.text.slice(start, end), this.folded.slice(start, end));
  }

  /** Without the space and punctuation at either end. */
  trim(): Phrase {
    let start = 0;
    let end = this.length;
    while (start < end && PUNCTUATION.includes(this.folded.charAt(start))) start++;
    while (end > start && PUNCTUATION.includes(this.folded.charAt(end - 1))) end--;
    // The dot of ".env" and the sign of "-5" belong to their words.
    if (start > 0 && /^ ?(?:\.[a-z]|-\d)/.test(this.folded.slice(Math.max(0, start - 2)))) start--;
    return this.slice(start, end);
  }

  /** Without a match of `opening`, which is anchored at the start. */
  dropOpening(opening: RegExp): Phrase {
    const trimmed = this.trim();
    const span = trimmed.find(opening);
    return span ? trimmed.slice(span.end).trim() : trimmed;
  }

  /** Without a match of `ending`, which is anchored at the end. */
  dropEnding(ending: RegExp): Phrase {
    const trimmed = this.trim();
    const offset = Math.max(0, trimmed.length - LONGEST_ENDING);
    const span = trimmed.slice(offset).find(ending);
    return span ? trimmed.slice(0, offset + span.start).trim() : trimmed;
  }

  drop(pattern: RegExp): Phrase {
    const span = this.find(pattern);
    return span ? this.cut([span]) : this;
  }

  /** What is left around `spans`, closed up. */
  cut(spans: Span[]): Phrase {
    let from = 0;
    const pieces: string[] = [];
    for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
      pieces.push(this.text.slice(from, start));
      from = Math.max(from, end);
    }
    pieces.push(this.text.slice(from));
    return Phrase.of(closeUp(pieces)).trim();
  }
}

/** Joins pieces of text with a space, except where Chinese or punctuation wants none. */
export function closeUp(pieces: string[]): string {
  const words = pieces.map((piece) => piece.trim()).filter((piece) => piece !== '');
  return words
    .map((piece, index) => {
      const last = words[index - 1]?.at(-1);
      if (last === undefined) return piece;
      const first = piece.charAt(0);
      if (/[,，]/.test(last) && /[,，]/.test(first)) return piece.slice(1);
      if (/[(（]/.test(last)) return piece.replace(/^[,，] ?/, '');
      return UNSPACED.test(last + first) || /[,.;:!?]/.test(first) ? piece : ` ${piece}`;
    })
    .join('');
}
