import type { Language } from './languages.js';
import { PUNCTUATION } from './messages/index.js';

export type Separator = keyof (typeof PUNCTUATION)[Language]['separators'];

export function join(items: readonly string[], separator: Separator, language: Language): string {
  return items.join(PUNCTUATION[language].separators[separator]);
}

/** For a sentence that goes inside another. It may be in English, whoever reads it. */
export function withoutFullStop(sentence: string, language: Language): string {
  const ending = ['.', PUNCTUATION[language].fullStop].find((stop) => sentence.endsWith(stop));
  return ending ? sentence.slice(0, -ending.length) : sentence;
}
