import { oneOf } from './pattern.js';
import { normalize } from './phrase.js';

const ENGLISH_FILLER = new Set(
  `a about again alarm alarms alert alerts all already also am an and any anymore are as at be been
   both by calendar current currently do everything existing for from had has have i i'd i'm i've in
   is it it's its just last latest list longer mark me more my need needed now of off on one ones
   only our out pending please previous re recent regarding remind reminder reminders scheduled set
   that that's the them these they thing things this those time timer timers to too up upcoming us
   want was we which with you your instead him her active saved made created`.split(/\s+/),
);
const CHINESE_FILLER = new RegExp(
  oneOf`提醒(?:事项)?, 闹[钟铃], [定计]时器, 所有, 全部, 一切, 关于, 有关, 已经, 刚[才刚], 之前, 以后, 今后, 现在, 当前, 列表,
    [预]?设[置定]?好?(?=的|$), 定好?(?=的), 预设, 时间, 一下, 任何, 标记为?, [这那]?[两俩]个, [这那][一几]?[个件条些项]?,
    事[儿情]?(?=$|[^\p{Script=Han}]|[了不也就]), [我你它]们?, 上一[个条], 下一[个条], [的了啦吧吗呢啊把将给都也就已掉再全是]`,
  'gu',
);
/** Markers of aspect, which split a Chinese verb from its object: 「打过电话」. */
const ASPECT =
  /(?<=\p{Script=Han})[过完好]?了(?=\p{Script=Han})|(?<=\p{Script=Han})[过完好](?=.{0,6}[了啦]$)/gu;
const WORD = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}'])+/gu;
const HAN = /\p{Script=Han}/u;
const IRREGULAR = new Map(
  `sent:send paid:pay took:take taken:take bought:buy made:make went:go got:get wrote:write
   written:write spoke:speak spoken:speak met:meet fed:feed ate:eat eaten:eat drank:drink told:tell
   gave:give rang:ring ran:run did:do`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);
/** Nobody names a reminder at greater length, and matching is quadratic in it. */
const LONGEST_TOPIC = 200;

/** The words that carry meaning: English stems, and runs of Chinese characters. */
export function topicOf(text: string): string[] {
  const words = normalize(text.slice(0, LONGEST_TOPIC))
    .replace(ASPECT, '')
    .replace(CHINESE_FILLER, ' ');
  return (words.match(WORD) ?? [])
    .filter((word) => !ENGLISH_FILLER.has(IRREGULAR.get(word) ?? word))
    .map(stem);
}

/** How much of `topic` is found in `words`, from 0 to 1. */
export function coverage(topic: string[], words: string[]): number {
  const chinese = words.join(' ');
  const found = topic.flatMap((word) =>
    HAN.test(word) ? charactersFound(word, chinese) : [words.includes(word)],
  );
  return found.length === 0 ? 0 : found.filter(Boolean).length / found.length;
}

/** Chinese has no spaces, so a character counts when it is found next to one of its neighbours. */
function charactersFound(run: string, text: string): boolean[] {
  const characters = Array.from(run);
  if (characters.length === 1) return [text.includes(run)];
  // The verb may have moved behind its object: 「电话打了」.
  const object = characters.slice(0, -1).join('');
  if (object.length > 1 && text.includes((characters.at(-1) ?? '') + object)) {
    return characters.map(() => true);
  }
  return characters.map((character, index) => {
    const before = characters[index - 1];
    const after = characters[index + 1];
    return (
      (before !== undefined && text.includes(before + character)) ||
      (after !== undefined && text.includes(character + after))
    );
  });
}

function stem(word: string): string {
  const base = (IRREGULAR.get(word) ?? word).replace(/'s?$/, '');
  return base
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=...)(?:ing|ed|(?<!s)s)$/, '')
    .replace(/(?<=..)e$/, '')
    .replace(/(?<=.([b-df-hj-np-tv-z]))\1$/, '');
}
