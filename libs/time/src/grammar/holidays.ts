import type { When } from '../when.js';
import { notBefore } from './guards.js';
import { phraseEnd } from './neighbours.js';
import { between, chineseNumber, figures } from './numbers.js';
import { either, maybe, means, optional, sequence, table, words } from './rules.js';

function on(month: number, day: number): When {
  return { month, monthDays: [day] };
}

function onNth(month: number, weekOfMonth: number, weekday: number): When {
  return { month, weekOfMonth, weekdays: [weekday] };
}

/** These follow the moon or the sun, or differ from country to country. */
const NOT_FIXED: When = { problem: 'unsupported' };

const englishName = table({
  "new year's day|new years day|new year's|new years|new year": on(1, 1),
  "valentine's day|valentines day|valentine's": on(2, 14),
  "women's day|international women's day": on(3, 8),
  "st patrick's day|st. patrick's day|st patricks day": on(3, 17),
  "april fools|april fools day|april fools' day|april fool's day": on(4, 1),
  'may day': on(5, 1),
  "mother's day|mothers day": onNth(5, 2, 7),
  "father's day|fathers day": onNth(6, 3, 7),
  halloween: on(10, 31),
  'thanksgiving|thanksgiving day': onNth(11, 4, 4),
  'christmas eve|xmas eve': on(12, 24),
  'christmas|christmas day|xmas|xmas day': on(12, 25),
  'boxing day': on(12, 26),
  "new year's eve|new years eve": on(12, 31),
  'easter|easter sunday|easter monday|good friday|black friday|cyber monday': NOT_FIXED,
  'chinese new year|lunar new year|labor day|labour day|memorial day|independence day': NOT_FIXED,
  'ramadan|eid|diwali|hanukkah|passover': NOT_FIXED,
});

/** "Christmas presents" names no day. */
export const englishHoliday = sequence(
  [maybe('this|next'), englishName, optional(between(1970, 2200, figures(4))), phraseEnd],
  ([, day, year]): When => (year === undefined ? day : { ...day, year }),
);

export const chineseHoliday = sequence(
  [
    table({
      元旦: on(1, 1),
      情人节: on(2, 14),
      '妇女节|三八节|三八妇女节': on(3, 8),
      植树节: on(3, 12),
      愚人节: on(4, 1),
      '劳动节|五一|五一劳动节': on(5, 1),
      '青年节|五四青年节': on(5, 4),
      母亲节: onNth(5, 2, 7),
      '儿童节|六一|六一儿童节': on(6, 1),
      父亲节: onNth(6, 3, 7),
      建党节: on(7, 1),
      建军节: on(8, 1),
      教师节: on(9, 10),
      '国庆|十一国庆': on(10, 1),
      '双十一|双11|光棍节': on(11, 11),
      感恩节: onNth(11, 4, 4),
      '双十二|双12': on(12, 12),
      平安夜: on(12, 24),
      圣诞: on(12, 25),
      跨年夜: on(12, 31),
      '春节|过年|除夕|小年|元宵节|清明|端午|七夕|中秋|重阳|腊八|冬至|夏至|立春|万圣节|复活节':
        NOT_FIXED,
      '农历|阴历|旧历': NOT_FIXED,
    }),
    maybe('节'),
    maybe('那天|当天'),
  ],
  ([day]) => day,
);

export const lunarDate = either(
  means(NOT_FIXED, words('正月|腊月|冬月|大年|闰'), maybe('初'), chineseNumber, maybe('月')),
  means(NOT_FIXED, chineseNumber, words('月初'), between(1, 10, chineseNumber), notBefore('点|号')),
  means(NOT_FIXED, words('lunar')),
);
