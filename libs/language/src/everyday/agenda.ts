import type { Language } from '@onduty/i18n';
import type { When } from '@onduty/time';
import { oneOf, regex } from '../requests/pattern.js';
import { Phrase } from '../requests/phrase.js';
import { findTime } from '../requests/times.js';
import { bodyOf } from './body.js';

const WHAT_IS = oneOf`what(?:'?s| is| else is)(?: still| left)?, (?:is there )?anything(?: else)?`;
const SHOW = oneOf`(?:show|tell|give|send)(?: me)?, list, (?:walk|run) me through, (?:let me )?see, check`;
const PLAN = oneOf`agenda, schedule, plate, calendar, diary, to-?do list, to-?dos?, plans?, docket`;
const I_HAVE = oneOf`do i(?: still)? have, have i(?: still)? got, i have, i've got`;
const AHEAD = oneOf`on, going on, coming up, planned, scheduled, lined up, left, to do, on my ${PLAN}`;
const LINK = '(?: (?:for|on|in|over|during))?(?: the rest of)?';

/** With no day, these mean today. */
const ENGLISH_ALONE = oneOf`${WHAT_IS} (?:on|in) my ${PLAN}, (?:what(?:'?s| is| are)|${SHOW}) my ${PLAN}(?: like)?,
  ${SHOW} what(?:'?s| is) on my ${PLAN}, (?:my )?agenda, my ${PLAN},
  (?:what|how)(?: does|'?s| is) my ${PLAN}(?: look(?:ing)?)?(?: like)?, what ${I_HAVE} on my ${PLAN},
  ${WHAT_IS} waiting (?:for|on) me, what needs my attention`;
const ENGLISH_WITH_DAY = oneOf`what(?: else)? ${I_HAVE}(?: ${AHEAD})?, ${SHOW} what ${I_HAVE}(?: ${AHEAD})?,
  ${WHAT_IS} (?:on(?: the (?:agenda|schedule))?|coming up|planned|scheduled|lined up)(?: for me)?,
  ${WHAT_IS} (?:happening|up|in store) for me, (?:do i have|have i got) anything(?: else)?(?: ${AHEAD})?,
  what (?:do i (?:need|have) to (?:do|get done)|am i (?:doing|supposed to do)), (?:(?:what(?:'?s| is)|${SHOW}) )?(?:the )?(?:agenda|schedule),
  (?:what|how)(?: does|'?s| is)(?: my)? (?:look|looking)(?: like)?(?: for me)?, (?:what|how)(?:'?s| is) my(?: like)?,
  (?:${SHOW} )?my, anything for me, how busy am i, am i busy, (?:what|which|any) meetings(?: ${I_HAVE})?, do i have any meetings`;

const LOOK = oneOf`(?:给我)?(?:看看?|查查?|查看|列出?|说说?|告诉我)(?:一?下)?`;
const THINGS = oneOf`安排, 日程(?:安排|表)?, 行程(?:安排)?, 待办(?:事项)?`;
const WHAT = oneOf`什么, 啥, 哪些`;
const CHINESE_ALONE = oneOf`${LOOK}?我的?(?:日程(?:安排|表)?|行程|安排), ${LOOK}日程, 我(?:手[头上]上?)?[都还]?有${WHAT}(?:安排|日程),
  我手[头上]上?[都还]{0,2}有${WHAT}(?:事[儿情]?|活儿?|工作), 有${WHAT}事?在?(?:等着?|需要)我(?:处理)?的?`;
const CHINESE_WITH_DAY = oneOf`${LOOK}?我?的?${THINGS}(?:是${WHAT}|有${WHAT}|怎么样|如何|呢)?,
  ${LOOK}?我?[都还]{0,2}有(?:些?${WHAT}|没有)(?:${THINGS}|事[儿情]?|会议?|活儿?)(?:要[做办忙])?的?[吗么]?,
  我?还?有(?:安排|日程|会议?)[吗么没], 我?[都还]{0,2}(?:需?要|得)(?:做|干|忙)些?${WHAT}事?, 我?(?:是?怎么|${WHAT})安排的?,
  我?[都还]{0,2}有${WHAT}要[做办忙]的事?`;

const GREETING = /^(?:(?:good )?(?:morning|afternoon)|早上?好?|早安)[,，.。!！] ?/i;
const SHAPES = {
  en: {
    alone: regex`^${ENGLISH_ALONE}$`,
    withDay: regex`^(?:${ENGLISH_ALONE}|${ENGLISH_WITH_DAY})${LINK}$`,
  },
  zh: {
    alone: regex`^${CHINESE_ALONE}呢?$`,
    withDay: regex`^(?:${CHINESE_ALONE}|${CHINESE_WITH_DAY})呢?$`,
  },
};

/** "My day" is today, and "my day tomorrow" only tomorrow. */
function withDayNamed(words: string): string {
  const hasOwnDay = / (?:today|tomorrow|\w+day|(?:this|next) week)\b/.test(words);
  return words
    .replace(/(?<=^(?:what'?s|what is|anything) )on (?!my |the |for )/, 'coming up ')
    .replace(/(?<=day|tomorrow|night|week)'s\b/, '')
    .replace(/\b(my|the) (day|week)(?: ahead)?\b/, (_, whose: string, unit: string) => {
      const named = unit === 'day' ? 'today' : 'this week';
      return [whose === 'my' ? 'my' : '', hasOwnDay ? '' : named].join(' ').trim();
    });
}

/** "What is on my plate today?", 「这周有什么安排」. */
export function readAgendaRequest(
  text: string,
  sentAt: number,
): { language: Language; when: When } | undefined {
  const { body, grammar } = bodyOf(text.replace(GREETING, '')) ?? {};
  if (!body || !grammar) return undefined;
  const { language } = grammar;
  const { alone, withDay } = SHAPES[language];
  if (body.has(alone)) return { language, when: { relativeDay: 0 } };
  // No shape speaks of reminders, and finding the time is most of the work of reading one.
  if (body.has(grammar.plain.noun)) return undefined;

  const found = findTime(Phrase.of(withDayNamed(body.folded)), sentAt, { answer: true });
  const fits = found && !found.unread && found.rest.has(withDay);
  return fits ? { language, when: found.time.when } : undefined;
}
