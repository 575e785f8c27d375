import { createRequire } from 'node:module';
import type * as Lunar from 'lunar-typescript';
import { LAST, type Day } from './days.js';

/** A month of the Chinese calendar. */
export interface LunarMonth {
  /** 正月 is 1. A leap month has the negative of the number that it repeats. */
  number: number;
  first: Day;
  length: number;
}

/** The 24 solar terms in the order of the civil year. A term's number is its place, from 1. */
export const SOLAR_TERMS = `小寒 大寒 立春 雨水 惊蛰 春分 清明 谷雨 立夏 小满 芒种 夏至
  小暑 大暑 立秋 处暑 白露 秋分 寒露 霜降 立冬 小雪 大雪 冬至`.split(/\s+/);

const JULIAN_DAY_OF_1970 = 2_440_588;

const require = createRequire(import.meta.url);
const years = new Map<number, { months: LunarMonth[]; solarTerms: Day[] }>();

function dayOf(julianDay: number): Day {
  return Math.round(julianDay) - JULIAN_DAY_OF_1970;
}

/** The library is large and works each year out from astronomy, so both wait until first use. */
function yearOf(year: number) {
  let known = years.get(year);
  if (!known) {
    const lunarYear = (require('lunar-typescript') as typeof Lunar).LunarYear.fromYear(year);
    const months = lunarYear.getMonthsInYear().map((month) => ({
      number: month.getMonth(),
      first: dayOf(month.getFirstJulianDay()),
      length: month.getDayCount(),
    }));
    // Its list opens with the last two terms of the year before.
    known = { months, solarTerms: lunarYear.getJieQiJulianDays().slice(2).map(dayOf) };
    years.set(year, known);
  }
  return known;
}

/** The days of one lunar year: in the given months, or else in all. The 30th may be a 29th. */
export function lunarDaysIn(year: number, months: number[] | undefined, days: number[]): Day[] {
  return yearOf(year)
    .months.filter(({ number }) => months?.includes(number) ?? true)
    .flatMap(({ first, length }) =>
      days.map((day) => first - 1 + (day === LAST ? length : Math.min(day, length))),
    );
}

export function solarTermIn(year: number, term: number): Day[] {
  return yearOf(year).solarTerms.slice(term - 1, term);
}
