import { LAST } from '../calendar/days.js';
import { SOLAR_TERMS } from '../calendar/lunar.js';
import type { When } from '../when.js';
import { phraseEnd } from './neighbours.js';
import { between, figures } from './numbers.js';
import { either, maybe, optional, sequence, table } from './rules.js';

function on(month: number, day: number): When {
  return { month, monthDays: [day] };
}

function onNth(month: number, weekOfMonth: number, weekday: number): When {
  return { month, weekOfMonth, weekdays: [weekday] };
}

function onLunar(month: number, day: number): When {
  return { ...on(month, day), lunar: true };
}

function onSolarTerm(name: string): When {
  return { solarTerm: SOLAR_TERMS.indexOf(name) + 1 };
}

/** These follow another calendar, or differ from place to place. */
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
  "chinese new year|chinese new year's day|lunar new year|lunar new year's day|spring festival":
    onLunar(1, 1),
  "chinese new year's eve|chinese new year eve|lunar new year's eve": onLunar(12, LAST),
  'lantern festival': onLunar(1, 15),
  'qingming|qingming festival|tomb-sweeping day': onSolarTerm('清明'),
  'dragon boat festival': onLunar(5, 5),
  'mid-autumn|mid-autumn festival|mid autumn festival|moon festival': onLunar(8, 15),
  'labor day|labour day|memorial day|independence day': NOT_FIXED,
  'ramadan|eid|diwali|hanukkah|passover': NOT_FIXED,
});

/** "Christmas presents" names no day. */
export const englishHoliday = sequence(
  [maybe('this|next|the'), englishName, optional(between(1970, 2200, figures(4))), phraseEnd],
  ([, day, year]): When => (year === undefined ? day : { ...day, year }),
);

/** The other terms are everyday words or names as well: 雨水, 小雪. */
const solarTerm = table(
  Object.fromEntries(
    '立春 惊蛰 春分 清明 谷雨 立夏 芒种 夏至 小暑 大暑 立秋 处暑 秋分 寒露 霜降 立冬 冬至 小寒 大寒'
      .split(' ')
      .map((name) => [name, onSolarTerm(name)]),
  ),
);

export const chineseHoliday = sequence(
  [
    either(
      solarTerm,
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
        '春节|农历新年': onLunar(1, 1),
        元宵: onLunar(1, 15),
        龙抬头: onLunar(2, 2),
        端午: onLunar(5, 5),
        七夕: onLunar(7, 7),
        中元节: onLunar(7, 15),
        中秋: onLunar(8, 15),
        重阳: onLunar(9, 9),
        腊八: onLunar(12, 8),
        '除夕|大年夜': onLunar(12, LAST),
        除夕夜: { ...onLunar(12, LAST), dayPart: 'night' },
        '过年|小年|万圣节|复活节': NOT_FIXED,
      }),
    ),
    maybe('节'),
  ],
  ([day]): When => day,
);
