import { createRequire } from 'node:module';
import type { CityData } from 'city-timezones';
import { DAY } from '../calendar/days.js';
import { canonicalZone, wallTime } from '../calendar/zone.js';
import { findWhen } from '../find/find-when.js';
import { OTHER_NAMES } from './other-names.js';

export interface Place {
  /** Absent if the name could be in several: "the US", "Birmingham". */
  zone?: string;
  /** A town, whose name may as well be a word: "Reading", "Split". */
  isSmall: boolean;
}

const SMALLEST_CITY = 300_000;
const SMALLEST_TOWN = 50_000;
/** Of the people who live under one name, so many must share a clock. */
const MAJORITY = 0.85;
/** People there say which state they are in. */
const FEDERATIONS = ['US', 'CA', 'AU'];

/** A city, a state, a country, or a zone by any name that a time may have, in either language. */
export function placeNamed(name: string, now: number): Place | undefined {
  const zone = (name.includes('/') ? canonicalZone(name) : undefined) ?? zoneInGrammar(name);
  if (zone) return { zone, isSmall: false };

  const key = keyOf(name);
  const meaning = OTHER_NAMES.find((other) => other.name === key)?.meaning ?? key;
  if (meaning.includes('/')) return { zone: meaning, isSmall: false };
  const cities = citiesByName().get(meaning) ?? [];
  const people = populationOf(cities);
  if (people >= SMALLEST_TOWN)
    return { zone: zoneOfMost(cities, now), isSmall: people < SMALLEST_CITY };

  const named = /\p{Script=Han}/u.test(key) ? chineseNames(now).get(key) : undefined;
  return named === undefined ? undefined : { zone: named, isSmall: false };
}

/** "PST", "UTC+8", "Eastern time". */
function zoneInGrammar(name: string): string | undefined {
  const text = `09:00 ${name}`;
  const found = findWhen(text);
  const isWhole = found?.spans.at(-1)?.end === text.length && Object.keys(found.when).length === 2;
  return isWhole ? found.when.zone : undefined;
}

function keyOf(name: string): string {
  return name
    .normalize('NFD')
    .replace(/[\p{Mark}.,'’]/gu, '')
    .toLowerCase()
    .replace(/^the /, '');
}

function populationOf(cities: CityData[]): number {
  return cities.reduce((sum, { pop }) => sum + pop, 0);
}

function zoneOfMost(cities: CityData[], now: number): string | undefined {
  const [largest] = cities.toSorted((one, other) => other.pop - one.pop);
  if (!largest) return undefined;
  const clocksIn = (zone: string) => [now, now + 182 * DAY].map((at) => wallTime(at, zone).msOfDay);
  const clocks = clocksIn(largest.timezone).join();
  const alike = cities.filter(({ timezone }) => clocksIn(timezone).join() === clocks);
  if (populationOf(alike) < MAJORITY * populationOf(cities)) return undefined;
  // The list has some zones under old names, and all of mainland China works on Beijing's clock.
  return largest.iso2 === 'CN' ? 'Asia/Shanghai' : canonicalZone(largest.timezone);
}

let byName: Map<string, CityData[]> | undefined;

/** The list is 2 MB, so it is loaded only by a process that needs it. */
function citiesByName(): Map<string, CityData[]> {
  if (byName) return byName;
  const { cityMapping } = createRequire(import.meta.url)('city-timezones') as {
    cityMapping: CityData[];
  };
  const countries = ['en', 'zh'].map(
    (language) => new Intl.DisplayNames(language, { type: 'region' }),
  );
  byName = new Map();
  for (const city of cityMapping.filter(({ timezone }) => timezone)) {
    const names = [city.city, city.city_ascii, city.country];
    if (/^[A-Z]{2}$/.test(city.iso2))
      names.push(...countries.flatMap((regions) => regions.of(city.iso2) ?? []));
    if (FEDERATIONS.includes(city.iso2)) {
      names.push(city.province, `${city.city} ${city.province}`, `${city.city} ${city.state_ansi}`);
    }
    names.push(`${city.city} ${city.country}`);
    for (const key of new Set(names.map(keyOf))) {
      const cities = byName.get(key) ?? [];
      byName.set(key, cities);
      cities.push(city);
    }
  }
  return byName;
}

let inChinese: Map<string, string> | undefined;

/** The runtime calls a zone by its city where a country has several: 「多伦多时间」. */
function chineseNames(now: number): Map<string, string> {
  inChinese ??= new Map(
    Intl.supportedValuesOf('timeZone').map((timeZone) => {
      const format = new Intl.DateTimeFormat('zh', { timeZone, timeZoneName: 'shortGeneric' });
      const name = format.formatToParts(now).find(({ type }) => type === 'timeZoneName')?.value;
      return [name?.replace(/时间$/, '') ?? timeZone, timeZone];
    }),
  );
  return inChinese;
}
