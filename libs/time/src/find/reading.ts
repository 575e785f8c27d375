import { matches } from '../grammar/guards.js';
import { chineseNumber } from '../grammar/numbers.js';
import { either, maybe, means, words } from '../grammar/rules.js';
import type { Extent, Token } from '../grammar/tokens.js';
import type { When } from '../when.js';
import type { Expression } from './expressions.js';
import { describesSubject } from './positions.js';
import type { Verb } from './verb.js';

/** A sentence, with what has been taken from it as its time. */
export interface Reading {
  tokens: Token[];
  when: When;
  used: Extent[];
  unused: Expression[];
  verb: Verb | undefined;
}

/** Words about time that no production has read, or that one may read in another place. */
const timeWord = either(
  words(`
    minute|minutes|hour|hours|day|days|week|weeks|fortnight|month|months|quarter|quarters|year|years|
    weekday|weekdays|workday|workdays|weekend|weekends|holiday|holidays|vacation|
    morning|mornings|afternoon|afternoons|evening|evenings|night|nights|overnight|daytime|lunchtime|
    summer|winter|spring|autumn|times|twice|thrice|
    节假日|假期|假日|休息日|工作日|周末|白天|夜里|午休|期间|上班时间|工作时间|寒假|暑假|
    单周|双周|大周|小周|单号|双号|单日|双日|隔天|每|春节|国庆|过年|上班日|那天|当天|单数|双数`),
  means(
    true,
    maybe('第|头|前|最后'),
    either<unknown>(chineseNumber, words('几')),
    maybe('个'),
    words('天|周|星期|月|年|小时|分钟|工作日'),
  ),
);

export function holds({ first, next }: Extent, at: number): boolean {
  return first <= at && at < next;
}

export function isRead({ used, verb }: Reading, at: number): boolean {
  return used.some((one) => holds(one, at)) || (verb !== undefined && holds(verb, at));
}

/** Whether the token speaks of time, and has no part in the reading or in the subject's name. */
export function isUnreadTime(reading: Reading, at: number): boolean {
  const { tokens, unused } = reading;
  if (isRead(reading, at)) return false;
  const expression = unused.find((one) => holds(one, at));
  return expression ? !describesSubject(tokens, expression) : matches(timeWord, tokens, at);
}
