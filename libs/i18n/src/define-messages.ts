import { IntlMessageFormat } from 'intl-messageformat';
import type { Catalogue, Messages, Translation, Values } from './catalogue.js';
import type { Language } from './languages.js';
import { PUNCTUATION } from './messages/index.js';

export function defineMessages<English extends Catalogue>(
  catalogues: { en: English } & Record<Language, NoInfer<Translation<English>>>,
): Record<Language, Messages<English>> {
  const entries = Object.entries(catalogues).map(([language, catalogue]) => [
    language,
    compile(catalogue, language as Language),
  ]);
  return Object.fromEntries(entries) as Record<Language, Messages<English>>;
}

function compile(catalogue: Catalogue, language: Language): object {
  return Object.fromEntries(
    Object.entries(catalogue).map(([key, entry]) => [
      key,
      typeof entry === 'string' ? formatterOf(entry, language) : compile(entry, language),
    ]),
  );
}

/** Parsed on first use, since a process says few of the messages that it loads. */
function formatterOf(message: string, language: Language): (values?: Values) => string {
  let parsed: IntlMessageFormat | undefined;
  const { colon, fullStop } = PUNCTUATION[language];

  /** `<detail>` ends a sentence: with a colon and its content, or with a full stop if it has none. */
  function detail(parts: string[]): string {
    const content = parts.join('');
    return content === '' ? fullStop : colon + content;
  }

  return (values) => {
    parsed ??= new IntlMessageFormat(message, language);
    return String(parsed.format<string>({ detail, ...values }));
  };
}
