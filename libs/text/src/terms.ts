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

// Latin and Cyrillic words, or runs of Chinese characters.
const WORD = /[a-z\d\u00df-\u024f\u0400-\u04ff]+|[\u3400-\u9fff]+/g;
const FIRST_HAN = '\u3400';

/** What a text is about: stems of its words, and pairs of its Chinese characters. */
export function termsOf(text: string): string[] {
  const plain = foldCase(text).replace(CHINESE_STOP_WORDS, ' ');
  const terms: string[] = [];
  for (const word of plain.match(WORD) ?? []) {
    if (word >= FIRST_HAN) {
      if (word.length === 1) terms.push(word);
      for (let end = 2; end <= word.length; end++) terms.push(word.slice(end - 2, end));
    } else if (word.length > 1 && !STOP_WORDS.has(word)) {
      terms.push(stem(word));
    }
  }
  return terms;
}

/** Brings a word's forms together: "release", "releases" and "released" all give "releas". */
function stem(word: string): string {
  if (word.length <= 3) return word;
  let root = word;
  if (root.endsWith('s') && !/[isu]s$/.test(root)) root = root.slice(0, -1);
  if (root.endsWith('ing') && root.length > 5) root = root.slice(0, -3);
  else if (root.endsWith('ed') && root.length > 4) root = root.slice(0, -2);
  if (root.length <= 3) return root;
  if (root.endsWith('y')) return `${root.slice(0, -1)}i`;
  const isDoubled = root.at(-1) === root.at(-2) && /[a-z]$/.test(root);
  return root.endsWith('e') || isDoubled ? root.slice(0, -1) : root;
}
