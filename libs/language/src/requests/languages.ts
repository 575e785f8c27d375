import type { Language } from '@onduty/i18n';
import { chinese } from './chinese/index.js';
import { english } from './english/index.js';
import type { Grammar } from './grammar.js';
import { Phrase } from './phrase.js';

const HAN = /\p{Script=Han}/u;
/** Written by speakers of either language. */
const SHARED_WORDS = /\b(?:ok(?:ay)?|kk?|[ap]\.?m|min|[a-z])\b/g;
const ASCII_RUN = /[!-~]+/g;
/** A link, a mention, a file's name and an `owner/name` belong to no language. */
const IDENTIFIER = /@\w|\w[./_]\w/;
const SAMPLE_LENGTH = 400;

/** The grammars that could apply, the likelier first. */
export function grammarsFor(phrase: Phrase): [Grammar, ...Grammar[]] {
  if (!phrase.has(HAN)) return [english];
  // Whatever follows the first request is a description, which may be in any language.
  const inChinese = phrase.find(chinese.create.request)?.start ?? Infinity;
  const inEnglish = phrase.find(english.create.request)?.start ?? Infinity;
  const isChinese = inChinese === inEnglish ? languageOf(phrase) !== 'en' : inChinese < inEnglish;
  return isChinese ? [chinese, english] : [english, chinese];
}

/** Chinese grammar, as opposed to a name or a term in an English sentence. */
const CHINESE_GRAMMAR = /[的了吗呢吧我你把请帮在是不下个点]/;
const ENGLISH_GRAMMAR = /\b(?:the|to|of|for|is|are|me|my|you|this|that|what|who|and|please)\b/;
const LONGEST_NAME = 4;

/** By whose grammar it has, or else the words in each script. "3pm", "ok" or 「李」 does not tell. */
export function languageOf(phrase: Phrase): Language | undefined {
  const sample = phrase.folded
    .slice(0, SAMPLE_LENGTH)
    .replace(ASCII_RUN, (run) => (IDENTIFIER.test(run) ? '' : run))
    .replace(SHARED_WORDS, '');
  const englishWords = sample.match(/\b[a-z']+\b/g)?.length ?? 0;
  const characters = sample.match(/\p{Script=Han}/gu)?.length ?? 0;
  if (englishWords === 0) return characters > 1 ? 'zh' : undefined;
  if (characters > 0 && characters <= LONGEST_NAME && !CHINESE_GRAMMAR.test(sample)) {
    if (englishWords > 1) return 'en';
    // 「重启 nginx」 and "call 张三" each begin with their verb.
    return characters > 1 && HAN.test(sample.trim().charAt(0)) ? 'zh' : undefined;
  }
  if (characters > 1 && CHINESE_GRAMMAR.test(sample) && !ENGLISH_GRAMMAR.test(sample)) return 'zh';
  return characters / 2 >= englishWords ? 'zh' : 'en';
}

/** The language of a message that is no request. One English word could be a name. */
export function languageOfText(text: string): Language | undefined {
  const phrase = Phrase.of(text.slice(0, SAMPLE_LENGTH));
  const language = languageOf(phrase);
  return language === 'en' && !phrase.trim().has(/ /) ? undefined : language;
}

export function withoutCourtesy(phrase: Phrase, { courtesy }: Pick<Grammar, 'courtesy'>): Phrase {
  return phrase.dropOpening(courtesy.opening).dropEnding(courtesy.ending);
}
