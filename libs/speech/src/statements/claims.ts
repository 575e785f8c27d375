import { anyOf, pattern } from '../patterns.js';
import { claimsInChinese } from './claims-chinese.js';
import { claimsInEnglish } from './claims-english.js';
import { type Clause, statementsOf } from './clauses.js';

const HISTORY = anyOf(`yesterday, ago, previously, in the past, in (?:19|20)\\d\\d,
  last (?:week|month|year|time|night|\\w{3,6}day), on \\w{3,6}day`);
const HEARSAY = anyOf('says?, said, told me, reports that, reported, according to');

/** From one of these on, a sentence tells of another time or of someone else's word. */
const NOT_FIRST_HAND = [
  pattern`\b(?:${HISTORY}|${HEARSAY})\b`,
  /昨天|前天|上周|上个?月|去年|上次|曾经|[天周月年]前|\d{4} ?年/,
  /(?<![来我])说(?!明|的)|表示|据悉|如果|假如|要是|一旦/,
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

/** Whether the speaker says that they have done real work. */
export function claimsWorkDone(text: string): boolean {
  const clauses = statementsOf(text).flatMap(firstHand);
  const aboutWork = clauses.filter((clause) => !BOOKKEEPING.some((form) => form.test(clause)));
  // In "Done, I'll remind you at three", what was done is the bookkeeping.
  const keepsBooks = aboutWork.length < clauses.length;
  return aboutWork.some((clause) =>
    BARE_DONE.test(clause) ? !keepsBooks : claimsInEnglish(clause) || claimsInChinese(clause),
  );
}

function firstHand(sentence: readonly Clause[]): string[] {
  const clauses = sentence.map(({ text }) => text);
  const end = clauses.findIndex((clause) => NOT_FIRST_HAND.some((form) => form.test(clause)));
  return (end < 0 ? clauses : clauses.slice(0, end)).filter(
    (clause, index) => ASSERTED.test(clause) || !NEXT_STEP.test(clauses[index + 1] ?? ''),
  );
}
