import type { When } from '../when.js';
import { nothingCounted } from './clocks-chinese.js';
import { anyClock } from './clocks.js';
import { chineseDayPart } from './day-parts.js';
import { chineseUnit, englishUnit } from './durations.js';
import { between, chineseDigit, chineseNumber, englishNumber } from './numbers.js';
import { either, maybe, means, optional, sequence, table, words } from './rules.js';

// What is half understood has productions too, so that it leads to a question and not to a guess.

const VAGUE: When = { problem: 'vague' };
const UNSUPPORTED: When = { problem: 'unsupported' };

const loose = words(`
  later|later on|sometime|some time|someday|some day|soon|shortly|eventually|asap|at some point|
  in a bit|in a while|in a little while|in a moment|end of day|end of the day|the end of the day|eod|
  after lunch|before lunch|after dinner|before dinner|after breakfast|after work|after school|
  before bed|at bedtime|at dinner|at dinnertime|at breakfast|at sunset|at sunrise|at dawn|
  稍后|待会|待会儿|等会|等会儿|一会|一会儿|过会|过会儿|过一会|过一会儿|等一会|等一会儿|等下|等一下|
  晚点|晚一点|晚些|晚些时候|迟点|回头|改天|有空|抽空|尽快|到时候|过阵子|过段时间`);
const routine = means(
  true,
  words('下班|上班|放学|下课|饭|午饭|晚饭|早饭|吃完饭|睡|睡觉|起床|到家|出门'),
  words('前|后|时|之前|之后|以前|以后|的时候'),
);

const anyUnit = either<unknown>(englishUnit, chineseUnit, words('月'));
const count = either(englishNumber, chineseNumber);

/** 「三四点」, 「两三天」. */
const neighbouringDigits = sequence(
  [either(chineseDigit, table({ 两: 2 })), either(chineseDigit, table({ 两: 2 }))],
  ([first, second]) => (first > 0 && second === first + 1 ? true : undefined),
);
const roughCount = either<unknown>(
  words('a few|few|several|some|几|十几|好几|数'),
  neighbouringDigits,
  means(true, chineseNumber, words('多|来|个多|几')),
  means(true, count, words('-|~|or|to|到|至|或'), count),
);
const roughLength = means(true, roughCount, maybe('个'), anyUnit);

export const unclearTime = either<When>(
  means({ loose: true }, either(loose, routine)),
  means(VAGUE, words('in|after|every|过|每|每隔'), roughLength),
  means(VAGUE, roughLength, words('later|from now|后|以后|之后')),
  means(VAGUE, optional(chineseDayPart), neighbouringDigits, words('点')),
  means(VAGUE, optional(chineseDayPart), chineseNumber, words('点多')),
  // 「九点五」 is five past to some and fifty to others.
  means(
    VAGUE,
    optional(chineseDayPart),
    chineseNumber,
    words('点'),
    between(1, 9, chineseDigit),
    nothingCounted,
  ),
  means(VAGUE, count, words('or|或'), anyClock),
  means(
    VAGUE,
    maybe('the'),
    words('end of|start of|beginning of'),
    maybe('the|this|next'),
    words('week'),
  ),
  means(VAGUE, words('this|next'), words('spring|summer|autumn|fall|winter')),
);

/** Next to a time, these change it in ways that have no production. */
export const possiblyUnclear = either<When>(
  means(UNSUPPORTED, words('every|每逢|早晚|早中晚|节假日|单周|双周|单号|双号')),
  means(UNSUPPORTED, between(2, 999, count), words('次')),
  means({ loose: true }, words('早点|早一点|早些|白天')),
);

/** Words that hold a piece of a time by accident. They are stepped over whole. */
export const idiom = either<unknown>(
  words(`
    good morning|good afternoon|good evening|good night|24/7|
    张三|李四|王五|赵六|万一|统一|唯一|一下|一起|快一点|快点|慢一点|多一点|少一点|有一点|差一点|这一点|
    然后|最后|今后|以后|目前|马上|线上|线下|楼上|楼下|网上|说明|证明|表明|声明|发明|聪明|如今|至今|
    早上好|上午好|中午好|下午好|晚上好|下午茶|今日头条|每日优鲜|天天向上|不过|通过|超过|日本`),
  means(true, words('第'), chineseNumber),
);
