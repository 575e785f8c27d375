import { withoutAddress } from '../commands/address.js';
import { withoutCourtesy } from '../requests/languages.js';
import { oneOf, regex } from '../requests/pattern.js';
import { normalize, Phrase } from '../requests/phrase.js';
import { chineseRoutines } from './chinese.js';
import { readControl } from './control.js';
import { englishRoutines } from './english.js';
import type { RoutineGrammar } from './grammar.js';
import type { WishContext, RoutineRequest, Wish } from './request.js';
import { readStanding } from './standing.js';

/** Anything longer says more than a routine can hold. */
const MAX_LENGTH = 1000;

/** No brief or watch is asked for without a repeat or a place. */
const REPEAT_OR_PLACE = regex`${oneOf`
  \b(?:every|each|everyday|hourly|daily|nightly|weekly|fortnightly|monthly|quarterly),
  (?:days|weekends|mornings|evenings)\b, \bmon\w*(?: to | through |-),
  每, 天天, 隔, 工作日, 一[到至], \w/\w, ://,
  \b(?:repo|repository|project|page|feed|site|blog|link|url|rss)\b, 仓库, 倉庫, 代码库, 项目, 网[页站], 页面, 博客, 链接, 订阅源`}`;
const LIST_OR_CONTROL = regex`${oneOf`
  \b(?:routine|brief|digest|round-?up|cron|scheduled|recurring|morning|evening|daily|nightly|weekly|monthly),
  watch, monitor, unsubscribe, eye on, (?:dry|test)[ -]?run, preview,
  [报報], 摘要, 定时, 例[行程], 周期, 计划, [试試][运運跑], 预[览演], 盯, 监[控视], 关注, 留意, 订阅, [跟追]踪`}`;
/** 「每天发日报吗」 asks about it; 「可以每天发日报吗」 asks for it. */
const ASKS_WHETHER = /^(?!.*(?:能|可以|好吗|行吗)).*吗\??$/;
const HAN = /\p{Script=Han}/u;
const LEADS_TO_REMINDER = /\bremind (?:me|us)\b|^[^,]{0,20}提醒我(?!$)/;

/**
 * What a message asks of the employee's routines, if that is all it asks. It sees every message, so
 * it looks for a telling word before it parses anything.
 */
export function readRoutineRequest(text: string, context: WishContext): RoutineRequest | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const folded = normalize(text);
  if (LEADS_TO_REMINDER.test(folded)) return undefined;
  const mayControl =
    LIST_OR_CONTROL.test(folded) || context.names?.some((name) => folded.includes(normalize(name)));
  const mayCreate = REPEAT_OR_PLACE.test(folded);
  if (!mayControl && !mayCreate) return undefined;

  const message = Phrase.of(withoutAddress(text, context.employeeName ?? ''));
  if (message.has(ASKS_WHETHER)) return undefined;
  for (const grammar of message.has(HAN) ? [chineseRoutines, englishRoutines] : [englishRoutines]) {
    const phrase = withoutCourtesy(message, grammar);
    // Only something new has a schedule, so "send me the digest every day" is tried first.
    const wish =
      (mayCreate ? readStanding(phrase, grammar, context) : undefined) ??
      (mayControl ? readCommand(phrase, grammar, context) : undefined);
    if (wish) return { ...wish, language: grammar.language };
  }
  return undefined;
}

function readCommand(
  phrase: Phrase,
  grammar: RoutineGrammar,
  { names }: WishContext,
): Wish | undefined {
  return phrase.has(grammar.list) ? { kind: 'list' } : readControl(phrase, grammar, names);
}
