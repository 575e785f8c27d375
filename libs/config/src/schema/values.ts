import { LANGUAGES } from '@onduty/i18n';
import { canonicalZone } from '@onduty/time';
import { z } from 'zod';
import { expectedOneOf, nearest, suggestion } from '../near.js';
import { HINTS } from './hints.js';
import { expecting } from './section.js';

/**
 * A value that `read` makes from the text as typed, or else refuses by returning undefined.
 * Full-width digits and punctuation reach it as plain ones.
 */
export function scalar<Value>(
  expected: string,
  read: (typed: string) => Value | undefined,
  suggest?: (typed: string) => string | undefined,
) {
  return z.string(expecting(expected)).transform((text, context) => {
    const typed = text.normalize('NFKC').trim();
    const value = read(typed);
    if (value !== undefined) return value;
    context.addIssue(`expected ${expected}${suggestion(suggest?.(typed))}`);
    return z.NEVER;
  });
}

/** A name or an id, exactly as it was typed. */
export const text = z
  .string(expecting('text'))
  .trim()
  .min(1, 'expected text, but it is empty')
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'expected one line of text, without control characters')
  .refine((value) => !value.includes('${'), 'expected text; only URLs and secrets read ${NAME}');

/** Words for the model to read, which may run over several lines. */
export const paragraph = z
  .string(expecting('text. Put it in quotes if it holds ": "'))
  .trim()
  .min(1, 'expected text, but it is empty')
  .regex(/^(?:[\n\t]|[^\p{Cc}\p{Cs}])*$/u, 'expected text without control characters');

/** Anyone who is not listed is known as `<channel>:<id>`, which no key may be mistaken for. */
export const key = text.refine((name) => !name.includes(':'), 'expected a name without ":"');

/** A mapping whose keys are names that the user chooses. */
export function named<Item extends z.ZodType>(what: string, item: Item) {
  return z.record(key, item, expecting(`an indented key for each ${what}`));
}

/** A list, or a single item on its own. */
export function listOf<Item extends z.ZodType>(item: Item) {
  return z.preprocess(
    (value): unknown => (Array.isArray(value) || value === undefined ? value : [value]),
    z.array(item, expecting('a list, such as [first, second]')),
  );
}

export function oneOf<Option extends string>(options: Option[]) {
  return z
    .string(expecting(`one of ${options.join(', ')}`))
    .transform((typed, context) => {
      const option = options.find((name) => name.toLowerCase() === typed.trim().toLowerCase());
      if (option !== undefined) return option;
      context.addIssue(expectedOneOf(typed, options));
      return z.NEVER;
    })
    .register(HINTS, { options });
}

export const flag = scalar('true or false', (typed) => z.stringbool().safeParse(typed).data);

export const timezone = scalar(
  'an IANA time zone, such as Asia/Shanghai',
  (typed) => canonicalZone(typed.replaceAll(' ', '_')),
  (typed) => {
    if (/beijing|北京/i.test(typed)) return 'Asia/Shanghai';
    const zones = Intl.supportedValuesOf('timeZone');
    const city = typed.split('/').at(-1)?.toLowerCase().replaceAll(' ', '_') ?? '';
    return zones.find((zone) => zone.toLowerCase().endsWith(`/${city}`)) ?? nearest(typed, zones);
  },
);

const LANGUAGE_NAMES = new Map([
  ['english', 'en'],
  ['chinese', 'zh'],
  ['中文', 'zh'],
]);

export const language = scalar(LANGUAGES.join(' or '), (typed) => {
  const [primary = ''] = typed.toLowerCase().split(/[-_]/);
  const code = LANGUAGE_NAMES.get(primary) ?? primary;
  return LANGUAGES.find((each) => each === code);
});
