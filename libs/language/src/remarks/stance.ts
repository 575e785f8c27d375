import { anyOf, pattern } from '@onduty/text';
import { promisesToReturn } from '../statements/promises.js';

/** How somebody who was asked for something begins their reply. */
export type Stance = 'done' | 'decline' | 'defer';

const DONE = anyOf('(?:all |it.?s )?(?:done|finished)\\b, (?:办|做|弄)?好了, 搞定了?, 已?完成了?');

const OPENINGS: [Stance, string][] = [
  ['done', `${DONE}, result\\s*:, 结果\\s*(?::|是)`],
  [
    'decline',
    `(?:no[,.]? )?(?:i )?(?:can.?t|cannot|won.?t|am unable to) (?:do|take|help)\\b, (?:no[,.]? )?i (?:can.?t|cannot|won.?t)[.!]?$, not my job,
    我?(?:做|办|弄)不了, 我?没(?:空|时间), 不归我管`,
  ],
  [
    'defer',
    `let me (?:check|see|look|think|ask|find)\\b, (?:one|just a|give me a) (?:sec|second|moment|minute)\\b, hold on\\b, hang on\\b, later[.!]?$,
    not yet\\b, (?:i.?m )?not sure\\b, 我?先?(?:看看|想想|问问|查查), 我先?去?(?:看|查|问|确认)一?下, 稍等, 等一?下, 等等, 还没`,
  ],
];
const COURTESY = anyOf('sorry, ok, okay, hmm+, well, 抱歉, 不好意思, 好的, 嗯+(?!嗯)');
const FORMS = OPENINGS.map(
  ([stance, forms]) => [stance, pattern`^(?:${COURTESY}[\s,.!。]*){0,2}${anyOf(forms)}`] as const,
);

export function stanceOf(text: string): Stance | undefined {
  const said = text.normalize('NFKC').trim();
  return (
    FORMS.find(([, form]) => form.test(said))?.[0] ?? (promisesToReturn(said) ? 'defer' : undefined)
  );
}

const ONLY_DONE = pattern`^(?:${COURTESY}[\s,.!。]{0,3}){0,2}${DONE}[.!。~]{0,3}$`;
const LABELLED_RESULT = pattern`^(?:${DONE}|result|结果) ?:`;

const ANSWER_LABEL = /^\s{0,9}(?:answer|答复|回答) ?[:：]/i;

/** The words after "answer:", if a message begins so. */
export function afterAnswerLabel(text: string): string | undefined {
  const label = ANSWER_LABEL.exec(text)?.[0];
  const words = label && text.slice(label.length).trim();
  return words === '' ? undefined : words;
}

export function saysOnlyDone(text: string): boolean {
  return ONLY_DONE.test(text.normalize('NFKC').trim());
}

/** With its colon, "done:" labels what follows. "Done with this job…" and 「好了，不说了」 do not. */
export function isLabelledResult(text: string): boolean {
  return LABELLED_RESULT.test(text.normalize('NFKC').trim());
}
