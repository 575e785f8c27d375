import { pattern } from '@onduty/text';
import { statementsOf, type Clause } from './clauses.js';
import { promisesInChinese } from './promises-chinese.js';
import { promisesInEnglish } from './promises-english.js';

const WISH = 'if you (?:would )?(?:like|want|wish|prefer|need(?! to))|if (?:needed|that helps)';
const ONLY_A_WISH = pattern`^(?:${WISH})(?: me to)?$`;

/** What is promised after one of these waits for the listener, so it is only an offer. */
const LISTENERS_MOVE = [
  pattern`\b(?:${WISH})\b|\b(?:if|once|when|after|as soon as) you (?:confirm|agree|send|tell|give|share)\b`,
  /^(?:just |please )?(?:let me know|tell me|send me|give me the|say the word|share|paste)\b/i,
  /(?:如果|要是|若|如)[你您]?有?(?:需要|愿意|想)|需要的话|^有需要/,
  /(?:告诉|发给)我(?!们)|[你您](?:确认|同意)[后了]/,
];

/** What follows "I can…" tells how the speaker works, unless it names a time. */
const ABILITY = [
  /\bI (?:can|am able to) (?!not\b|see\b|confirm\b|tell\b|\w+ (?:it|that|this)\b)/i,
  /(?<![诉给让])我[还也]?(?:可以|能)(?!看[到出]|理解|确[认定]).{2}/,
];
const NAMED_TIME =
  /\b(?:tomorrow|tonight|shortly|at \d)|稍后|晚点|回头|马上|这就|今晚|明[天早]|下周/i;

/** Whether the speaker says that they will come back, follow up or do something later. */
export function promisesToReturn(text: string): boolean {
  return statementsOf(text).some(holdsPromise);
}

function holdsPromise(sentence: readonly Clause[]): boolean {
  let tellsOfAbility = false;
  for (const [index, clause] of sentence.entries()) {
    if (LISTENERS_MOVE.some((move) => move.test(clause.text))) return false;
    if (ONLY_A_WISH.test(sentence[index + 1]?.text ?? '')) return false;
    tellsOfAbility ||= ABILITY.some((form) => form.test(clause.text));
    if (tellsOfAbility && !NAMED_TIME.test(clause.text)) continue;
    if (promisesInEnglish(clause) || promisesInChinese(clause)) return true;
  }
  return false;
}
