import { beforePresented } from './presented.js';

export interface Clause {
  text: string;
  /** It ends in a colon, so what it speaks of comes next. */
  introduces: boolean;
}

/** Code and quotations are not the speaker's own statements. */
const CODE_OR_QUOTED_LINE = /```[^]*?(?:```|$(?![^]))|`[^`\n]*`|^>.*/gm;
const QUOTATION = /"[^"\n]*"|“[^“”\n]*”|「[^「」\n]*」/g;

// The marks inside "v1.2" and "3:30" end nothing.
const CLAUSE_END = /([!?;。\n,—–]|\.(?![a-z\d])|:(?!\d\d|\/)| - )/i;
const SENTENCE_END = /[.!?;。\n]/;
const DECORATION = /[*~•\p{Extended_Pictographic}]|\ufe0f|^ *- /gmu;
const CHINESE_QUESTION = /[吗么]$|是否|是不是|要不要|有没有|需不需要|了没有?$/;

/** The sentences that the speaker asserts, each as its clauses. Questions are left out. */
export function statementsOf(text: string): Clause[][] {
  const parts = ownWords(text).split(CLAUSE_END);
  const sentences: Clause[][] = [];
  let sentence: Clause[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const words = (parts[index] ?? '').trim().replace(/\s+/g, ' ');
    const ending = parts[index + 1] ?? '.';
    if (words !== '' && ending !== '?' && !CHINESE_QUESTION.test(words)) {
      sentence.push({ text: words, introduces: ending === ':' });
    }
    if (SENTENCE_END.test(ending)) {
      sentences.push(sentence);
      sentence = [];
    }
  }
  return sentences;
}

function ownWords(text: string): string {
  const plain = spellOut(text.normalize('NFKC').replace(DECORATION, ''));
  // A colon inside code or a quotation leads in to nothing.
  const emptied = plain.replace(CODE_OR_QUOTED_LINE, '"it"').replace(QUOTATION, '"it"');
  return beforePresented(emptied).replaceAll('"it"', ' it ');
}

function spellOut(text: string): string {
  return text
    .replaceAll('’', "'")
    .replace(/\bwon't\b/gi, 'will not')
    .replace(/n't\b/gi, ' not')
    .replace(/'ll\b/gi, ' will')
    .replace(/'ve\b/gi, ' have')
    .replace(/'re\b/gi, ' are')
    .replace(/\bI'm\b/gi, 'I am')
    .replace(/\b(it|that|here|everything)'s\b/gi, '$1 is');
}
