import { LAST } from '../calendar/days.js';
import type { When } from '../when.js';
import { after, notBefore } from './guards.js';
import { between, chineseNumber } from './numbers.js';
import { either, list, map, maybe, means, optional, sequence, table, words } from './rules.js';

const notAnHour = notBefore('点|时|:|个|次');
/** In 「初一十五」, 一十 is no ten. */
const upToTen = either(
  means(1, words('一')),
  sequence([notBefore('一'), between(1, 10, chineseNumber)], ([, day]) => day),
);
/** 初五 is a lunar day by its very form. */
const earlyDay = sequence([words('初'), upToTen, notAnHour, notBefore('号')], ([, day]) => day);
const anyDay = either(
  earlyDay,
  sequence([between(1, 30, chineseNumber), notAnHour, maybe('日|号')], ([day]) => day),
);
const andDay = sequence([maybe('和|、|跟|及'), anyDay], ([, day]) => (day > 10 ? day : undefined));

/** 「初一和十五」. */
export const lunarDays = map(list(earlyDay, andDay), (monthDays): When => ({
  lunar: true,
  monthDays,
}));

const namedMonth = table({ 正月: 1, 冬月: 11, 腊月: 12 });
const numberedMonth = sequence([between(1, 12, chineseNumber), words('月')], ([month]) => month);

function on(month: number, monthDays: number[]): When {
  return { lunar: true, month, monthDays };
}

/** The dates that are lunar with no 农历 before them, which makes any other so. */
export const lunarDate = either<When>(
  sequence([namedMonth, list(anyDay, andDay)], ([month, days]) => on(month, days)),
  sequence([numberedMonth, lunarDays], ([month, days]) => ({ ...days, month })),
  sequence([words('大年|年'), earlyDay], ([, day]) => on(1, [day])),
  means(on(12, [LAST]), words('大年三十|年三十')),
  means(on(8, [15]), words('八月十五'), notBefore('日|号')),
  sequence([after('农历|阴历'), list(anyDay, andDay), notBefore('月|十')], ([, monthDays]) => ({
    monthDays,
  })),
  map(namedMonth, (month) => ({ lunar: true, month })),
  means({ problem: 'unsupported' }, words('闰'), numberedMonth, optional(anyDay)),
);
