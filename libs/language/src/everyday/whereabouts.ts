import type { Language } from '@onduty/i18n';
import { placeNamed, type When } from '@onduty/time';
import type { Grammar } from '../requests/grammar.js';
import { oneOf, regex } from '../requests/pattern.js';
import { closeUp, Phrase } from '../requests/phrase.js';
import { onlyTime } from '../requests/times.js';
import { bodyOf } from './body.js';

/** What somebody says of their own zone. */
export type Relocation =
  /** With no `when`, until they say otherwise. */
  | { kind: 'stay'; zone: string; when?: When }
  | { kind: 'settle'; zone: string }
  /** Ends the present trip, where `reset` forgets all that they have said. */
  | { kind: 'return' }
  | { kind: 'reset' };

type Statement = Relocation | { kind: 'ask' } | { kind: 'unclear'; place: string };

interface Shapes {
  return: RegExp;
  reset: RegExp;
  ask: RegExp;
  /** Each stands straight before the place. A `planned` stay counts only with its days. */
  stay: RegExp;
  planned: RegExp;
  settle: RegExp;
  /** It speaks of the zone itself, so an unknown place is asked about. */
  setting: RegExp;
  /** Around the days, these say nothing more. */
  padding: RegExp;
  /** Where a place's name may end. */
  boundary: RegExp;
}

const I_AM = oneOf`i'?m, i am`;
const I_HAVE = oneOf`i(?:'ve| have)?(?: just)?`;
const THERE = oneOf`(?:back |over |out |staying |travell?ing |working )?in, working (?:remotely )?(?:from|out of),
  on(?= .{2,30} time\b), on (?:a )?(?:business |work )?trip (?:in|to)`;
const ZONE = 'time ?zone';
const BACK = '(?:已经?)?(?:回来|回国|回家|到家)';

const SHAPES: Record<Language, Shapes> = {
  en: {
    return: regex`^(?:(?:${I_AM} )?back home|${I_AM} (?:back|home)|(?:${I_AM} )?back from (?:my|the) trip|my trip is over)(?: now| again)?$`,
    reset: regex`^(?:(?:reset|clear|forget) my ${ZONE}|(?:(?:go|switch|change) )?back to my (?:usual|normal|home|default|old) ${ZONE}|(?:set|switch|change) my ${ZONE} back)$`,
    ask: regex`^(?:what(?:'?s| is) my ${ZONE}|(?:what|which) ${ZONE} (?:am i (?:in|on)|(?:do you (?:have|use)|are you using)(?: for me)?))$`,
    stay: regex`\b(?:${I_AM}(?: currently| now| still)? ${THERE}|${I_HAVE} (?:landed|arrived) in|^(?:just )?landed in|^working (?:remotely )?from) `,
    planned: regex`\b(?:(?:i'll|i will|${I_AM} (?:going to|gonna)) be ${THERE}|${I_AM} visiting) `,
    settle: regex`^(?:${I_HAVE} (?:moved|relocated) to|${I_AM}(?: now)? (?:based|living) in|i now live in|i live in(?= .+ now$)) `,
    setting: regex`\b(?:(?:set|change|switch|update) (?:my )?${ZONE} to|my ${ZONE} is(?: now)?|(?:switch me|put me) (?:to|on)(?= .+ time\b)) `,
    padding:
      /\b(?:fyi|btw|by the way|heads up|(?:right |for |from )?now(?: on)?|at the moment|again|for (?:work|a (?:conference|while|bit|few days))|on (?:business|holiday|vacation)|until further notice|these days|^time ?zone|^time|all(?= (?:of )?(?:this|next)))\b/,
    boundary: /(?=[ ,])|$/,
  },
  zh: {
    return: regex`^我?(?:出差)?${BACK}[了啦]$|^我?出差结束了$`,
    reset: regex`^(?:(?:重置|恢复)我?的?(?:默认|原来的)?时区|[改换切]回(?:默认|原来的)时区|把?我?的?时区[改换切]回[去来])$`,
    ask: /^(?:我现在的?时区是|我的时区是|我现在?是?在?)(?:什么|哪个|啥)(?:时区)?$(?<=时区.*)/,
    stay: /我?(?:现在|目前|最近|这几天|人|都|已经?|刚){0,3}(?:在|到达?了?|回到?)(?<=我.{0,20}|人在)/,
    planned: /我?[会要将]?(?:在|去)(?=.{1,60}(?:出差|待))|我?[会要将]在/,
    settle: /^我(?:已经?)?(?:搬(?:家?到|去)了?|(?:现在)?常驻|(?:现在|以后)住在)/,
    setting: /[把将]?我?的?时区(?:(?:[改换调设]|设置|切换|修改|调整)[成为到]|是) ?/,
    padding:
      /出差|办公|工作|旅游|休假|度假|现在|目前|最近|这几天|^时[间区]|这边|[待呆]|整?都|[了啦]$|我/,
    boundary: /(?<=[^ -~])|(?=[^!-~])|$/,
  },
};

const LONGEST_PLACE = 32;
const PAUSE = /[,.;!，。；！\n]/g;

/**
 * "I am in New York this week", as a whole message or as its opening. `rest` is what follows then.
 * It is the speaker's own plain statement, or nothing: a place that is only mentioned does not count.
 */
export function readWhereabouts(
  text: string,
  sentAt: number,
): (Statement & { language: Language; rest: string }) | undefined {
  const pauses = Array.from(text.slice(0, 160).matchAll(PAUSE), ({ index }) => index).slice(0, 3);
  for (const end of [text.length, ...pauses.reverse()]) {
    const { body, grammar } = bodyOf(text.slice(0, end)) ?? {};
    const statement = body && grammar && statementIn(body, text.slice(0, end), grammar, sentAt);
    if (statement)
      return { ...statement, language: grammar.language, rest: text.slice(end + 1).trim() };
  }
  return undefined;
}

function statementIn(body: Phrase, text: string, grammar: Grammar, sentAt: number) {
  const shapes = SHAPES[grammar.language];
  if (body.has(shapes.ask)) return { kind: 'ask' } as const;
  if (body.has(shapes.reset)) return { kind: 'reset' } as const;
  const isQuestion = /[?？]\s*$/.test(text.slice(-4));
  if (!isQuestion && body.has(shapes.return)) return { kind: 'return' } as const;

  const openers = isQuestion
    ? (['setting'] as const)
    : (['setting', 'settle', 'planned', 'stay'] as const);
  for (const opener of openers) {
    for (const { start, end } of body.findAll(shapes[opener])) {
      const found = placeAndDays(body.slice(0, start), body.slice(end), grammar, sentAt);
      const statement = found && statementOf(opener, found);
      if (statement) return statement;
    }
  }
  const setting = body.find(shapes.setting);
  const isOrder = setting?.start === 0 && !body.has(/^my |时区是|[,;]/);
  return isOrder ? ({ kind: 'unclear', place: body.slice(setting.end).text } as const) : undefined;
}

interface Found {
  name: string;
  zone?: string;
  isSmall: boolean;
  when?: When;
}

function statementOf(
  opener: 'setting' | 'settle' | 'planned' | 'stay',
  { name, zone, isSmall, when }: Found,
): Statement | undefined {
  // "I'm in reading" is no town.
  if (isSmall && opener !== 'setting' && /^[a-z]/.test(name)) return undefined;
  if (opener === 'planned' && !when) return undefined;
  if (zone === undefined) return { kind: 'unclear', place: name };
  const isForGood = !when && (opener === 'setting' || opener === 'settle');
  return isForGood ? { kind: 'settle', zone } : { kind: 'stay', zone, when };
}

/** The longest name of a place that leaves nothing around it but days. */
function placeAndDays(
  lead: Phrase,
  after: Phrase,
  grammar: Grammar,
  sentAt: number,
): Found | undefined {
  const { padding, boundary } = SHAPES[grammar.language];
  const ends = after.findAll(boundary).map(({ start }) => start);
  for (const end of ends.filter((at) => at > 0 && at <= LONGEST_PLACE).reverse()) {
    const parts = [lead, after.slice(end).trim()].map(
      (part) => part.cut(part.findAll(padding)).text,
    );
    const days = Phrase.of(closeUp(parts).replace(/\b(?:all|for the) week$/i, 'this week'));
    const time = days.isEmpty ? undefined : onlyTime(days, grammar, sentAt, { answer: true });
    const name = after.slice(0, end).trim().text;
    const place = days.isEmpty || time ? placeNamed(name, sentAt) : undefined;
    if (place) return { ...place, name, when: time?.when };
  }
  return undefined;
}
