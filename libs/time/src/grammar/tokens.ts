/** A run of digits, a Latin word, a link, or any other single character. */
export interface Token {
  kind: 'digits' | 'word' | 'other';
  /** Lower case, half-width and simplified. */
  text: string;
  /** Offsets into the original text. */
  start: number;
  end: number;
  /** No space lies between it and the token before. */
  glued: boolean;
}

/** Some tokens in a row, by index; `next` is one past the last. */
export interface Extent {
  first: number;
  next: number;
}

const VARIANTS =
  '點時鐘鍾週禮號個後兩來這過現間節們請記鬧聖誕國慶勞動兒婦農曆陰從開為於約會幾頭臘當設計內與’–—〜';
const STANDARD =
  "点时钟钟周礼号个后两来这过现间节们请记闹圣诞国庆劳动儿妇农历阴从开为于约会几头腊当设计内与'--~";
const standardOf = new Map(
  Array.from(VARIANTS, (variant, index) => [variant.charCodeAt(0), STANDARD.charCodeAt(index)]),
);

const FULL_WIDTH = { first: 0xff01, last: 0xff5e, distanceFromAscii: 0xfee0 };
const LINK = /https?:\/\/[!-~]+/iy;
const SPACES = new Set(
  Array.from(' \t\r\u00a0\u2009\u200b\u202f\u3000\ufeff', (s) => s.charCodeAt(0)),
);

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let start = 0;
  while (start < text.length) {
    const first = fold(text.charCodeAt(start));
    if (SPACES.has(first)) {
      start++;
      continue;
    }
    const kind = kindOf(first);
    let folded = String.fromCharCode(first);
    let end = start + 1;
    while (kind !== 'other' && end < text.length) {
      const next = fold(text.charCodeAt(end));
      if (kindOf(next) !== kind) break;
      folded += String.fromCharCode(next);
      end++;
    }
    if (folded === 'http' || folded === 'https') {
      LINK.lastIndex = start;
      if (LINK.test(text)) end = LINK.lastIndex;
    }
    tokens.push({ kind, text: folded, start, end, glued: tokens.at(-1)?.end === start });
    start = end;
  }
  return tokens;
}

/** One code unit for one, unlike `normalize` and `toLowerCase`, so that offsets stay true. */
function fold(code: number): number {
  if (code >= FULL_WIDTH.first && code <= FULL_WIDTH.last) {
    return fold(code - FULL_WIDTH.distanceFromAscii);
  }
  if (code > 0x7f) return standardOf.get(code) ?? code;
  const isCapital = code >= 0x41 && code <= 0x5a;
  return isCapital ? code + 0x20 : code;
}

function kindOf(code: number): Token['kind'] {
  if (code >= 0x30 && code <= 0x39) return 'digits';
  const isLetter = (code >= 0x61 && code <= 0x7a) || (code >= 0xc0 && code <= 0x24f);
  return isLetter ? 'word' : 'other';
}
