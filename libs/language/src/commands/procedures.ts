import { anyOf, pattern } from '@onduty/text';

const HENCEFORTH = anyOf('from now on, from today(?: on)?, going forward, in (?:the )?future');
const EACH_TIME = anyOf('whenever, when, every time, each time, any ?time');
const ANYBODY = anyOf('(?:any|some)(?:body|one)(?: here| in \\w{1,8} \\w{1,20})?, people, i, we');
const SAYS = anyOf('says?, mentions?, asks?, types?, writes?');
const ENGLISH = [
  pattern`\b${HENCEFORTH}\b[^.!?]{0,40}\b(?:${EACH_TIME}|if) (?:\S{1,20} ){1,4}${SAYS}\b`,
  pattern`^(?:(?:please|hey|hi|ok|remember)[ ,:]{1,2})?${EACH_TIME} ${ANYBODY} ${SAYS}\b`,
];

const HENCEFORTH_ZH = anyOf(
  '以后, 以後, 今后, 今後, 往后, 从今往后, 从今以后, 从(?:今天|现在)(?:起|开始)',
);
const EACH_TIME_ZH = anyOf('只要, 每次, 每当, 凡是, 但凡, 一旦');
const SAYS_ZH =
  '(?:群里)?(?:有人|任何人|有?谁|大家|同事|我们?)(?:在群里|[跟对和]你|再|一){0,2}(?:说|說|提到|提起|问|喊)';
const CHINESE = [
  // At the start of a clause, since 「十分钟以后」 is a time.
  pattern`(?:^|[,.!;:。 ])${HENCEFORTH_ZH}[, ]{0,2}(?:${EACH_TIME_ZH}|如果|要是|不管|当)?${SAYS_ZH}`,
  pattern`^${EACH_TIME_ZH}${SAYS_ZH}`,
];

/**
 * Whether a message says what to do whenever somebody says something. What it lists is then for
 * those times, and none of it is a request for now.
 */
export function describesProcedure(text: string): boolean {
  const said = text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  return [...ENGLISH, ...CHINESE].some((form) => form.test(said));
}

const NAME = String.raw`["“「\x60]?(?<name>[\p{L}\p{N}_-]{1,64}?)["”」\x60]?`;
const NAMED_SKILL = [
  `(?:the )?skill ${NAME}`,
  `(?:the )?${NAME} skill`,
  `技能 ?${NAME}`,
  `(?!.{0,64}提醒)${NAME} ?(?:这个|这项)?技能`,
].map((form) => new RegExp(`^${form}[.!。！]?$`, 'iu'));

/** The name in words that are only "the release skill", or 「发版这个技能」. */
export function skillNamedBy(words: string): string | undefined {
  return NAMED_SKILL.map((form) => form.exec(words.trim())?.groups?.name).find(Boolean);
}
