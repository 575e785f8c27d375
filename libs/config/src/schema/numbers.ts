import { scalar } from './values.js';

const MULTIPLIERS = new Map([
  ['', 1],
  ['k', 1e3],
  ['m', 1e6],
  ['千', 1e3],
  ['万', 1e4],
  ['百万', 1e6],
  ['千万', 1e7],
  ['亿', 1e8],
]);

const NUMBER = /^(?<digits>(?:\d+|\d{1,3}(?:[,_]\d{3})+)?(?:\.\d+)?)\s*(?<suffix>\p{L}*)$/u;

function readNumber(typed: string): number | undefined {
  const { digits = '', suffix = '' } = NUMBER.exec(typed.toLowerCase())?.groups ?? {};
  const multiplier = MULTIPLIERS.get(suffix);
  if (digits === '' || multiplier === undefined) return undefined;
  // In binary, 1.1 times 1000 is not quite 1100.
  const value = Number((Number(digits.replace(/[,_]/g, '')) * multiplier).toPrecision(15));
  return value <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

export const count = scalar('a whole number, 1 or more, such as 20, 200k or 1,000,000', (typed) => {
  const value = readNumber(typed);
  return Number.isInteger(value) && value !== 0 ? value : undefined;
});

/** A currency sign would suggest that amounts are converted, and they are not. */
export const price = scalar('a number without a currency, such as 2.5', readNumber);

export const money = scalar('a number above 0 without a currency, such as 2.5', (typed) => {
  const value = readNumber(typed);
  return value === 0 ? undefined : value;
});
