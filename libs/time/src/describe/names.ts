export type Language = 'en' | 'zh';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const ORDINAL_SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = {
  one: 'st',
  two: 'nd',
  few: 'rd',
};
const ordinalRules = new Intl.PluralRules('en', { type: 'ordinal' });

export function englishWeekday(weekday: number): string {
  return WEEKDAYS[weekday - 1] ?? '';
}

/** The character that follows 周. */
export function chineseWeekday(weekday: number): string {
  return '一二三四五六日'.charAt(weekday - 1);
}

export function englishMonth(month: number): string {
  return MONTHS[month - 1] ?? '';
}

export function englishOrdinal(value: number): string {
  return `${value}${ORDINAL_SUFFIXES[ordinalRules.select(value)] ?? 'th'}`;
}

export function englishList(items: string[]): string {
  const last = items.at(-1) ?? '';
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${last}` : last;
}
