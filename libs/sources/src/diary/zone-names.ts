import { Temporal } from 'temporal-polyfill';
import { WINDOWS_TO_IANA_MAP } from 'windows-iana';

const OFFSET = /^\(?(?:(?:UTC|GMT)\s*)?([+-])(\d\d?)(?:[:.]?(\d\d))?\)?|^\((?:UTC|GMT)\)/i;
const WINTER_AND_SUMMER = ['2026-01-15T00:00Z', '2026-07-15T00:00Z'];

const ZONES = WINDOWS_TO_IANA_MAP.flatMap(({ windowsName, territory, iana: [id] }) =>
  id.startsWith('Etc/') ? [] : { id, windowsName, isMain: territory === '001' },
);
/** One for each zone that Windows offers. */
const MAIN_ZONES = ZONES.filter(({ isMain }) => isMain);

/** With a space at each end, so that only whole words are found in it. */
const wordsOf = (text: string) => ` ${text} `.toLowerCase().replace(/\P{L}+/gu, ' ');

/** In minutes, the standard one first. */
function offsetsOf(zone: string): number[] {
  return WINTER_AND_SUMMER.map(
    (at) => Temporal.Instant.from(at).toZonedDateTimeISO(zone).offsetNanoseconds / 60e9,
  ).sort((one, other) => one - other);
}

function chineseNameOf(timeZone: string): string {
  const format = new Intl.DateTimeFormat('zh', { timeZone, timeZoneName: 'longGeneric' });
  const name = format.formatToParts().find(({ type }) => type === 'timeZoneName');
  return name?.value.replace('北美', '') ?? timeZone;
}

/** The zones that some words name by a city, as Windows does, or in Chinese. */
function zonesNamedIn(words: string): string[] {
  const startsWith = (name: string) => words.startsWith(wordsOf(name));
  const isChinese = /\p{sc=Han}/u.test(words);
  return [
    ...ZONES.filter(({ id }) => words.includes(wordsOf(id.replace(/^.*\//, '')))),
    ...MAIN_ZONES.filter(({ windowsName }) =>
      ['Standard', 'Daylight', ''].some((kind) =>
        startsWith(windowsName.replace('Standard', kind)),
      ),
    ),
    ...MAIN_ZONES.filter(({ id }) => isChinese && startsWith(chineseNameOf(id))),
  ].map(({ id }) => id);
}

/**
 * The zone for a name that was meant for people, such as "(UTC-05:00) Eastern Time (US & Canada)" or
 * "GMT+8". The offset before a name is that of winter, so alone it does not say which zone it is.
 */
export function zoneDescribedAs(name: string): string | undefined {
  const [prefix = '', sign = '+', hours = '0', minutes = '00'] = OFFSET.exec(name) ?? [];
  const words = wordsOf(name.slice(prefix.length));
  const fixed = `${sign}${hours.padStart(2, '0')}:${minutes}`;
  if (/ (utc|coordinated universal time) $/.test(words)) return fixed;
  if (prefix === '') return zonesNamedIn(words)[0];
  if (words === ' ') return fixed;

  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
  const named = zonesNamedIn(words).find((id) => offsetsOf(id)[0] === offset);
  const mayHaveSummerTime = () =>
    MAIN_ZONES.map(({ id }) => offsetsOf(id)).some(
      ([standard, summer]) => standard === offset && summer !== offset,
    );
  return named ?? (mayHaveSummerTime() ? undefined : fixed);
}
