import { canonicalZone } from '../calendar/zone.js';
import type { When } from '../when.js';
import { glued, matches, tight } from './guards.js';
import {
  digits,
  either,
  map,
  means,
  optional,
  sequence,
  table,
  words,
  type Rule,
} from './rules.js';

export function inZone(zone: string): When {
  const isBadOffset = /^[+-]/.test(zone) && !/^[+-](0\d|1[0-4]):[0-5]\d$/.test(zone);
  return isBadOffset ? { problem: 'invalid' } : { zone };
}

/** "+8", "+0800" and "+08:00" all give "+08:00". */
export const signedOffset = sequence(
  [
    table({ '+': '+', '-|−': '-' }),
    glued,
    digits,
    optional(sequence([tight(':'), digits], ([, minutes]) => minutes)),
  ],
  ([sign, , first, minutes]) => {
    const all = first.length > 2 ? first : first + (minutes ?? '00');
    return `${sign}${all.slice(0, -2).padStart(2, '0')}:${all.slice(-2)}`;
  },
);

const place = table({
  'beijing|china|shanghai|北京|中国|上海|国内': 'Asia/Shanghai',
  'hong kong|香港': 'Asia/Hong_Kong',
  'taipei|台北': 'Asia/Taipei',
  'singapore|新加坡': 'Asia/Singapore',
  'tokyo|japan|东京|日本': 'Asia/Tokyo',
  'seoul|korea|首尔|韩国': 'Asia/Seoul',
  'india|印度': 'Asia/Kolkata',
  'sydney|悉尼': 'Australia/Sydney',
  'london|uk|伦敦|英国': 'Europe/London',
  'berlin|german|central european|柏林|德国': 'Europe/Berlin',
  'paris|巴黎|法国': 'Europe/Paris',
  'new york|eastern|纽约|美东|美国东部': 'America/New_York',
  'chicago|central|芝加哥': 'America/Chicago',
  mountain: 'America/Denver',
  'los angeles|san francisco|pacific|洛杉矶|旧金山|美西|太平洋': 'America/Los_Angeles',
  'utc|gmt|格林尼治|格林威治': 'UTC',
});

/** People write EST all year round, so it is read as the place. */
const abbreviation = table({
  'utc|gmt|zulu': 'UTC',
  'et|est|edt|eastern': 'America/New_York',
  'pt|pst|pdt|pacific': 'America/Los_Angeles',
  'mst|mdt': 'America/Denver',
  'cet|cest': 'Europe/Berlin',
  jst: 'Asia/Tokyo',
  kst: 'Asia/Seoul',
  hkt: 'Asia/Hong_Kong',
  sgt: 'Asia/Singapore',
});

const UNKNOWN: When = { problem: 'unsupported' };

/** CST and IST each name several zones. */
const otherAbbreviation = words(`
  cst|cdt|ct|mt|ist|bst|ast|adt|gst|sst|hst|akst|akdt|nst|eet|eest|msk|aest|aedt|aet|acst|acdt|awst|
  nzst|nzdt|nzt|sast|brt|ict|pht|pkt|myt|wib|wat|central`);

const REGIONS = 'africa|america|antarctica|asia|atlantic|australia|europe|indian|pacific|etc|us';
const regionAhead = means(true, words(REGIONS), tight('/'));
const ianaName: Rule<When> = {
  ...regionAhead,
  match(tokens, at) {
    if (!matches(regionAhead, tokens, at)) return [];
    const following = tokens.slice(at + 1, at + 9);
    const end = following.findIndex((token) => !token.glued || !/^[\w/+-]+$/.test(token.text));
    const name = tokens.slice(at, at + 1 + (end < 0 ? following.length : end));
    const zone = canonicalZone(name.map((token) => token.text).join(''));
    return [{ value: zone ? { zone } : UNKNOWN, next: at + name.length }];
  },
};

export const namedZone = sequence(
  [place, words('time|standard time|daylight time|时间')],
  ([zone]): When => ({ zone }),
);

const shortZone = either<When>(
  namedZone,
  map(abbreviation, inZone),
  sequence([words('utc|gmt'), signedOffset], ([, zone]) => inZone(zone)),
  means(UNKNOWN, otherAbbreviation),
  ianaName,
  table({ 'my time|local time|当地时间|本地时间': {} }),
);

/** A zone only next to a time: "convert it to UTC" has none. */
export const possibleZone = either(
  shortZone,
  sequence([words('('), shortZone, words(')')], ([, zone]) => zone),
);
