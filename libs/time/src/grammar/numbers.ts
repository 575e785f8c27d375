import { tight } from './guards.js';
import {
  digits,
  either,
  map,
  maybe,
  optional,
  sequence,
  table,
  words,
  type Rule,
} from './rules.js';

/** Gives each of a space-separated list of names its number. */
export function numbered(names: string, first = 1, step = 1): Rule<number> {
  const entries = names
    .trim()
    .split(/\s+/)
    .map((name, index) => [name, first + index * step] as const);
  return table(Object.fromEntries(entries));
}

export function between(least: number, most: number, rule: Rule<number>): Rule<number> {
  return map(rule, (value) => (value >= least && value <= most ? value : undefined));
}

export function figures(fewest: number, most = fewest): Rule<number> {
  return map(digits, (text) =>
    text.length >= fewest && text.length <= most ? Number(text) : undefined,
  );
}

export const englishDigit = numbered('one two three four five six seven eight nine');
const teens = numbered(
  'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
  10,
);
const tens = numbered('twenty thirty forty|fourty fifty sixty seventy eighty ninety', 20, 10);
export const englishBelow100 = either(
  englishDigit,
  teens,
  tens,
  sequence([tens, maybe('-'), englishDigit], ([ten, , one]) => ten + one),
);
const englishHundreds = sequence(
  [
    either(englishDigit, table({ a: 1 })),
    words('hundred'),
    maybe('and'),
    optional(englishBelow100),
  ],
  ([hundreds, , , rest = 0]) => hundreds * 100 + rest,
);
export const englishNumber = either(figures(1, 9), englishBelow100, englishHundreds);

const ordinalBelow20 = numbered(`
  first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`);
const ordinalWord = either(
  ordinalBelow20,
  table({ twentieth: 20, thirtieth: 30 }),
  sequence([tens, maybe('-'), between(1, 9, ordinalBelow20)], ([ten, , one]) => ten + one),
);
export const ordinalFigure = sequence([figures(1, 2), words('st|nd|rd|th')], ([value]) => value);
export const ordinal = either(ordinalFigure, ordinalWord);

export const chineseDigit = numbered('零|〇 一 二 三 四 五 六 七 八 九', 0);
const oneToNine = between(1, 9, chineseDigit);
const multiplier = either(oneToNine, table({ '两|俩': 2, 仨: 3 }));
const chineseTens = either(
  sequence(
    [optional(oneToNine), words('十'), optional(oneToNine)],
    ([ten = 1, , one = 0]) => ten * 10 + one,
  ),
  sequence([table({ 廿: 20, 卅: 30 }), optional(oneToNine)], ([ten, one = 0]) => ten + one),
);
/** 零五, as in 三点零五 and 一百零五. */
export const zeroPadded = sequence([words('零|〇'), chineseDigit], ([, one]) => one);
const chineseHundreds = sequence(
  [multiplier, words('百'), optional(either(chineseTens, zeroPadded))],
  ([hundreds, , rest = 0]) => hundreds * 100 + rest,
);
export const chineseNumber = either(
  figures(1, 9),
  table({ '零|〇': 0 }),
  multiplier,
  chineseTens,
  chineseHundreds,
);

export const decimal = sequence([figures(1, 6), tight('.'), digits], ([whole, , fraction]) =>
  Number(`${whole}.${fraction}`),
);
