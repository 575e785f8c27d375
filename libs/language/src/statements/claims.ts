import { anyOf, bearsOn, pattern, termsOf } from '@onduty/text';
import { asksInChinese, deedsInChinese, verbsDoneInChinese } from './claims-chinese.js';
import { asksInEnglish, deedsInEnglish, verbsDoneInEnglish } from './claims-english.js';
import { statementsOf, type Clause } from './clauses.js';
import type { Deed } from './deed.js';
import { asksForNews } from './wanted.js';

const HISTORY = anyOf(`yesterday, ago, previously, in the past, in (?:19|20)\\d\\d,
  last (?:week|month|year|time|night|\\w{3,6}day), on \\w{3,6}day`);
const HEARSAY = anyOf('says?, said, told me, reports that, reported, according to');

/** From one of these on, a sentence tells of another time or of someone else's word. */
const NOT_FIRST_HAND = [
  pattern`\b(?:${HISTORY}|${HEARSAY})\b`,
  /昨天|前天|上周|上个?月|去年|上次|曾经|[天周月年]前|\d{4} ?年/,
  /(?<![来我])说(?!明)|表示|据悉|如果|假如|要是|一旦/,
];

/** Keeping its own reminders, notes and lists is not work that takes a task. */
const BOOKKEEPING = [
  /\b(?:remind(?:ers?)?|noted|timers?|preferences?|follow-ups?|commitments?)\b/i,
  /\b(?:(?:your|my|that) memor(?:y|ies)|a (?:note|task)|for approval|approval request)\b/i,
  /提醒|记下|记住|记忆|偏好|待办|提交审批|创建了?(?:一个)?任务|任务已经?创建/,
];

/** In 「安装完成，再打开终端」 the first clause is a step for the listener to take. */
const NEXT_STEP = /^(?:就|才|再(?![试看见有]))/;
const ASSERTED = /[我已]/;

const BARE_DONE = /^(?:(?:all |it is |that is )?done|搞定了?|(?:任务)?完成了?|[办做弄]好了)$/i;
const ASSENT = /^(?:ok(?:ay)?|yes|sure|all right|no problem|好的?|是的|嗯|收到|没问题)$/i;
const AND = /(?= and (?:then )?(?:tell|update|brief)\b)|(?=并|然后)/i;
const PUNCTUATION = /[,;:!?，；：！？。\n]|\. /;

/** The real work that a text gives as done, as far as its writer vouches for it. */
export function deedsIn(text: string): Deed[] {
  const sentences = statementsOf(text);
  // In "Done, I'll remind you at three", what was done is the bookkeeping.
  const keepsBooks = sentences.flat().some(({ text }) => isBookkeeping(text));
  return sentences.flatMap((sentence) => {
    const isSecondHand = sentence.some(({ text }) => isNotFirstHand(text));
    return firstHand(sentence)
      .flatMap((clause, index) => deedsOf(clause, index === 0, keepsBooks))
      .filter(({ doer }) => doer === 'speaker' || !isSecondHand);
  });
}

/** Whether a text states that somebody, anybody, has done this. */
export function reportsDeed(text: string, { verb }: Deed): boolean {
  return statementsOf(text)
    .flat()
    .flatMap(({ text }) => [...verbsDoneInEnglish(text), ...verbsDoneInChinese(text)])
    .some((done) => bearsOn(done, verb));
}

/** Whether a text tells its reader to do this. */
export function asksForDeed(text: string, deed: Deed): boolean {
  return clausesAskingFor(text, deed).length > 0;
}

/** Whether a report may be of what a request names. "I deployed 1.2" is not of "deploy 1.3". */
export function concernsRequest(report: string, request: string, deed: Deed): boolean {
  const asked = clausesAskingFor(request, deed).join('\n');
  const things = termsOf(asked).filter((term) => !termsOf(deed.verb).includes(term));
  const [terms, numbers] = [termsOf(report), numbersIn(report)];
  return (
    (things.length === 0 || things.some((thing) => terms.includes(thing))) &&
    numbersIn(asked).every((number) => numbers.includes(number))
  );
}

function numbersIn(text: string): string[] {
  return text.match(/\d+(?:\.\d+)*/g) ?? [];
}

function clausesAskingFor(text: string, deed: Deed): string[] {
  const { verb } = deed;
  return text
    .split(PUNCTUATION)
    .flatMap((clause) => clause.split(AND))
    .map((clause) => clause.trim())
    .filter((clause) => asksInEnglish(clause, verb) || asksInChinese(clause, verb))
    .filter((clause) => !reportsDeed(clause, deed) && !asksForNews(clause));
}

function deedsOf(clause: string, opensSentence: boolean, keepsBooks: boolean): Deed[] {
  if (isBookkeeping(clause)) return [];
  if (BARE_DONE.test(clause)) return keepsBooks ? [] : [{ doer: 'implied', verb: clause }];
  // In "Kim read it, merged it and left", a later clause may have the subject of the first.
  return [...deedsInEnglish(clause), ...deedsInChinese(clause)].map((deed) =>
    deed.doer === 'implied' && !opensSentence ? { ...deed, doer: 'unnamed' } : deed,
  );
}

/** Whether it speaks of the employee's own reminders, notes or lists. */
export function isBookkeeping(clause: string): boolean {
  return BOOKKEEPING.some((form) => form.test(clause));
}

function isNotFirstHand(clause: string): boolean {
  return NOT_FIRST_HAND.some((form) => form.test(clause));
}

function firstHand(sentence: readonly Clause[]): string[] {
  const clauses = sentence.map(({ text }) => text).filter((clause) => !ASSENT.test(clause));
  const end = clauses.findIndex(isNotFirstHand);
  return (end < 0 ? clauses : clauses.slice(0, end)).filter(
    (clause, index) => ASSERTED.test(clause) || !NEXT_STEP.test(clauses[index + 1] ?? ''),
  );
}
