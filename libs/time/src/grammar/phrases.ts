import type { When } from '../when.js';
import { clockTimes, possibleClock, unmarkedClock } from './clocks.js';
import { count, frequency, possibleCount } from './counts.js';
import { chineseDate } from './dates-chinese.js';
import { bareEnglishDate, englishDate, possibleEnglishDate } from './dates-english.js';
import { numericDate, possibleNumericDate } from './dates-numeric.js';
import { chineseDayPart, dayPartPhrase, englishDayPart, shortDayPart } from './day-parts.js';
import { NO_TIME, delay, duration, offset, stretch } from './durations.js';
import { exception } from './exceptions.js';
import { after, atStart, before, clauseEnd, clauseStart, not, notBefore } from './guards.js';
import { chineseHoliday, englishHoliday } from './holidays.js';
import { hoursRange } from './hours.js';
import { lunarDate } from './lunar.js';
import { phraseEnd, undetermined } from './neighbours.js';
import { repeat } from './repeats.js';
import {
  either,
  longest,
  map,
  maybe,
  means,
  optional,
  sequence,
  table,
  words,
  type Rule,
} from './rules.js';
import type { Extent, Token } from './tokens.js';
import { idiom, possiblyUnclear, unclearTime } from './unclear.js';
import { namedZone, possibleZone } from './zones.js';

/** One production's worth of a sentence, with the small words that belong to it. */
export interface Phrase extends Extent {
  when: When;
  /**
   * `firm` is a time wherever it stands. `possible` is one only beside another or the verb.
   * `bare` is one only in an answer. `length` is a duration with no direction.
   */
  strength: 'firm' | 'possible' | 'bare' | 'length';
  /** What the words before and after it make of it. */
  role?: Role;
  closing?: Role;
}

export type Role = 'at' | 'for' | 'by' | 'from' | 'until' | 'before' | 'after';

const namedDay = sequence([chineseHoliday, maybe('那天|当天')], ([day]) => day);

const firm = either<When>(
  exception,
  repeat,
  frequency,
  count,
  delay,
  numericDate,
  sequence([after('hour|hours|hourly|minutes'), hoursRange], ([, when]) => when),
  clockTimes,
  hoursRange,
  sequence([words('about'), clockTimes, phraseEnd], ([, when]) => when),
  englishDate,
  lunarDate,
  chineseDate,
  englishHoliday,
  sequence([after('在|于'), namedDay], ([, day]) => day),
  offset,
  stretch,
  map(either(dayPartPhrase, chineseDayPart), (dayPart) => ({ dayPart })),
  namedZone,
  unclearTime,
);

const possible = either<When>(
  possibleNumericDate,
  possibleClock,
  possibleCount,
  table<When>({
    '农历|阴历|旧历|lunar|lunar calendar': { lunar: true },
    'on the hour|整点': { onTheHour: true },
    'that day|那天|这天|这一天': { offset: NO_TIME },
  }),
  possibleEnglishDate,
  namedDay,
  sequence([undetermined, englishDayPart], ([, dayPart]) => ({ dayPart })),
  // "The afternoon" as a new time, but not "the afternoon session".
  sequence([atStart, words('the'), englishDayPart, phraseEnd], ([, , dayPart]) => ({ dayPart })),
  sequence([shortDayPart, before(words('提醒|叫|通知|,'))], ([dayPart]) => ({ dayPart })),
  means(
    { sameTime: true },
    maybe('the'),
    words('this time|same time|这个时候|这时候|这个时间|这个点|同一时间|此时'),
  ),
  possibleZone,
  possiblyUnclear,
);

type Core = Pick<Phrase, 'when' | 'strength'>;

function graded(strength: Phrase['strength'], rule: Rule<When>): Rule<Core> {
  return map(rule, (when) => ({ when, strength }));
}

const sentenceCore = either(
  graded('firm', firm),
  graded(
    'length',
    map(duration, (length) => ({ delay: length })),
  ),
  graded('possible', possible),
);
const answerCore = either(sentenceCore, graded('bare', either(unmarkedClock, bareEnglishDate)));

const leadIn = sequence(
  [
    maybe('only|but only'),
    table<Role>({
      'at|@|on|in|around|only|but only|只在|只|仅|仅在|仅限|在|于|定在|大约|大概|约|大约在|大概在|等到':
        'at',
      for: 'for',
      'by|no later than|最晚|最迟': 'by',
      'from|starting|starting from|starting on|starting at|starting in|beginning|beginning on|beginning in|as of|从|自':
        'from',
      'until|till|til|through|ending|ending on|ending at|from now until|from now till|从现在到|从现在起到|从现在开始到|up to|up until|stopping on|stop at|stop on|stop after|直到|一直到|截止到|截至':
        'until',
      before: 'before',
      after: 'after',
    }),
    maybe('about|around|approximately|roughly|exactly'),
  ],
  ([, role]) => role,
);

const trailer = either<Role>(
  table({
    'sharp|or so|on the dot|左右|前后|的时候|左右的时候|那天|当天|这天|准时|整|许|ish|-ish|only|inclusive':
      'at',
    'onwards|onward|on out': 'from',
    '为止|截止': 'until',
  }),
  means('at', words('时'), notBefore('间|候|光|差|刻')),
  means(
    'from',
    words('起|开始'),
    before(either<unknown>(repeat, count, chineseDayPart, words(',每|,连续|,工作日|提醒'))),
  ),
  means('until', words('结束|停止|停|止|就停'), clauseEnd),
  means('before', not(offset), words('前|之前|以前'), not(duration), notBefore('往|台|端|去|来')),
  means('after', not(offset), words('后|之后|以后|过后'), not(duration), notBefore('台|端|续|天')),
);

function phraseOf(core: Rule<Core>): Rule<Omit<Phrase, keyof Extent>> {
  const closed = sequence([core, optional(trailer)], ([found, closing]) => ({ ...found, closing }));
  // Listed first, "in 5 minutes" is a delay rather than "in" and a length.
  return either<Omit<Phrase, keyof Extent>>(
    closed,
    sequence([leadIn, closed], ([role, found]) => ({ ...found, role })),
    // As a clause of their own: 「下周一开始」, 「到月底」.
    sequence([clauseStart, maybe('从'), core, words('起|开始'), clauseEnd], ([, , found]) =>
      found.when.clocks ? undefined : { ...found, role: 'from', closing: 'from' },
    ),
    sequence([clauseStart, words('到'), closed], ([, , found]) => ({ ...found, role: 'until' })),
  );
}

const sentencePhrase = phraseOf(sentenceCore);
const answerPhrase = phraseOf(answerCore);

/** Reads left to right, taking the longest phrase at each token. */
export function scanPhrases(tokens: Token[], from: number, to: number, answer: boolean): Phrase[] {
  const phrases: Phrase[] = [];
  let at = from;
  while (at < to) {
    const rule = answer ? answerPhrase : sentencePhrase;
    const match = isInsideCode(tokens, at) ? undefined : longest(rule, tokens, at);
    const skipTo = longest(idiom, tokens, at)?.next ?? at;
    if (match && match.next >= skipTo) {
      phrases.push({ ...match.value, first: at, next: match.next });
      at = match.next;
    } else {
      at = Math.max(skipTo, at + 1);
    }
  }
  return phrases;
}

/** The middle of "v1.2", "Q3", "$5" or "notes_monday". */
function isInsideCode(tokens: Token[], at: number): boolean {
  const [token, previous] = [tokens[at], tokens[at - 1]];
  if (!token?.glued || !previous || token.kind === 'other') return false;
  if (previous.kind === 'word') return previous.text.length <= 2;
  if ('$€£¥#_/'.includes(previous.text)) return true;
  return '.:'.includes(previous.text) && previous.glued && tokens[at - 2]?.kind === 'digits';
}
