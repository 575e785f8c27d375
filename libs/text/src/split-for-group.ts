/** In Chinese characters, of which a word is worth two. */
const BUDGET = 200;
const WORD_COST = 2;

const HAN = String.raw`\p{sc=Han}`;
const MARKS = '。！？，、；：「」『』（）';
const FENCE = '(?<fence>`{3,}|~{3,})[^]*?(?:\\k<fence>|$)';
const WORD = String.raw`(?:https?://[^\s${MARKS}]*|(?!${'```|~~~'})[^\s${HAN}${MARKS}])+`;
const CHINESE_STOP = '[。！？]+[」』）”’]*';

/** The pieces that are never cut. Together they cover any text. */
const PIECE = new RegExp(
  // eslint-disable-next-line regexp/no-super-linear-move -- some piece matches at every place, so it never moves on and tries again
  String.raw`(?:${FENCE}|${CHINESE_STOP}|${WORD}|\S)[\p{M}\u200d]*\s*|\s+`,
  'giu',
);
const COUNTED = new RegExp(String.raw`(${HAN})|[[\p{L}\p{N}]--${HAN}][^\s${HAN}]*`, 'gv');

const SENTENCE_END = /[。！？\n]|[.!?]["'”’)*]{0,3}\s/;
const FALSE_END = /^(?:\d{1,2}|[a-z]|mrs?|ms|dr|vs|e\.g|i\.e)\. /i;

/**
 * Splits a reply into what a group reads and the rest, so that `head + rest` is the text.
 * The head is never left empty, so a code block that opens the reply stays whole however long.
 */
export function splitForGroup(text: string): { head: string; rest?: string } {
  let spent = 0;
  let sentenceEnd: number | undefined;
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    const cost = lengthOf(piece);
    if (spent > 0 && cost > 0 && spent + cost > BUDGET) {
      const cut = sentenceEnd ?? index;
      return { head: text.slice(0, cut), rest: text.slice(cut) };
    }
    spent += cost;
    if (spent > 0 && SENTENCE_END.test(piece) && !FALSE_END.test(piece)) {
      sentenceEnd = index + piece.length;
    }
  }
  return { head: text };
}

function lengthOf(piece: string): number {
  let cost = 0;
  for (const [, character] of piece.matchAll(COUNTED)) cost += character ? 1 : WORD_COST;
  return cost;
}
