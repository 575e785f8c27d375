import { stem } from 'porter2';
import { foldCase } from './keywords.js';
import { anyOf } from './patterns.js';

const STOP_WORDS = new Set(
  `a about after again all already also am an and any are as at be because been before being but by
  can could did do does doing don didn doesn done down for from get go going got had has have he
  her here him his how i if in into is isn it its just know let like ll me more my need no not now
  of off ok okay on one or our out over please pm re really remind reminder she should so some
  still than thank thanks that the their them then there these they this those to today tomorrow
  tonight too up us ve very want was wasn we were what when where which who why will with would
  yes yesterday you your`.split(/\s+/),
);

const CHINESE_STOP_WORD =
  anyOf(`今天, 明天, 昨天, 后天, 今晚, 上午, 下午, 晚上, 早上, 现在, 已经, 一下,
  一个, 什么, 怎么, 这个, 那个, 可以, 需要, 不用, 没有, 提醒, 记得, 谢谢, 时候, 我们, 你们, 他们,
  [的了吗呢吧啊呀我你您他她它给把被是很也就]`);
const CHINESE_STOP_WORDS = new RegExp(CHINESE_STOP_WORD, 'g');

/** Scripts in which spaces do not mark off words. */
const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
const WORD = new RegExp(String.raw`([${CJK}]+)|(?:(?![${CJK}])[\p{L}\p{M}\p{N}])+`, 'gu');
const ENGLISH_WORD = /^[a-z]{3,30}$/;

/** What a text is about: stems of its words, and pairs of its Chinese characters. */
export function termsOf(text: string): string[] {
  return splitTerms(text, (characters) =>
    characters.length === 1 ? characters : pairsOf(characters),
  );
}

/**
 * The terms by which a text is found. Each Chinese character is one too, since it may be a whole word.
 * Postgres holds these, so a change to them needs a migration that replays the log.
 */
export function indexTermsOf(text: string): string[] {
  return splitTerms(text, (characters) => [...characters, ...pairsOf(characters)]);
}

function splitTerms(text: string, termsOfRun: (characters: string[]) => string[]): string[] {
  const plain = foldCase(text).replace(CHINESE_STOP_WORDS, ' ');
  return Array.from(plain.matchAll(WORD)).flatMap(([word, run]) => {
    if (run !== undefined) return termsOfRun(Array.from(run));
    if (word.length === 1 || STOP_WORDS.has(word)) return [];
    // The stemmer keeps the s of "status", and so that of "menus" and "GPUs".
    return ENGLISH_WORD.test(word) ? stem(word).replace(/us$/, 'u') : word;
  });
}

function pairsOf(characters: string[]): string[] {
  return characters.slice(1).map((second, index) => `${characters[index] ?? ''}${second}`);
}
