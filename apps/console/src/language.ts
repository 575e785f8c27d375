import { LANGUAGES } from '@onduty/i18n';
import { MESSAGES } from './messages/index.js';
import { createPreference } from './store.js';

const browserLanguage = LANGUAGES.find((code) => navigator.language.startsWith(code));

export const language = createPreference('language', LANGUAGES, browserLanguage ?? 'en');

/** The messages of the chosen language. The root renders everything again when that changes. */
export let t = MESSAGES[language.get()];
language.subscribe(() => {
  t = MESSAGES[language.get()];
});

export function locale(): string {
  return t.locale({ browser: navigator.language, fits: browserLanguage === language.get() });
}

export function listed(items: string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat(locale(), { type }).format(items);
}

export function figureOf(count: number): string {
  return count.toLocaleString(locale());
}
