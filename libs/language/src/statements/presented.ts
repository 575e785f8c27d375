import { anyOf, pattern } from '@onduty/text';

const WRITING = anyOf(`drafts?, translations?, examples?, samples?, templates?, rewrite, wording,
  (?:revised|corrected|edited|polished|shorter|formal|English|Chinese) (?:version|text)`);
const MESSAGE = anyOf(`${WRITING}, reply, e-?mail, message, note, letter, poem, story, joke`);
const WRITING_ZH = anyOf('草稿, 初稿, 翻译, 译文, 示例, 例子, 例句, 范文, 模板, 文案, 话术');

const LEAD_INS = [
  pattern`\b(?:here (?:is|are)|below is) (?:\S+ ){0,4}${MESSAGE}\b`,
  pattern`^(?:\w+ ){0,2}${WRITING}(?: \d)?$`,
  pattern`\b(?:for instance|in (?:English|Chinese)|translates (?:to|as)|something like(?: this)?)$`,
  pattern`\b(?:you (?:could|can|might)|try) (?:say|writ|repl|send|tell|answer)`,
  pattern`${WRITING_ZH}(?:如下|是|为|[一二三\d])?$|(?:邮件|回复|改写|润色后|修改后)如下$`,
  /(?:例如|比如|[译写]成.{0,3}|[英中]文是?|这[样么](?:写|说|回复?).{0,4}|可以(?:说|写|回复))$/,
];

const EDITED = anyOf('fixed, corrected, updated, removed, edited, revised');
const PART_OF_TEXT = anyOf(`${WRITING}, typos?, spelling, grammar, punctuation, tone, sentences?,
  paragraphs?, text, words?, commas?`);
const PART_OF_TEXT_ZH = anyOf(`${WRITING_ZH}, 错别?字, 语法, 标点, 措辞, 语气, 句子?, 这[句段]话?`);

/** The whole clause: "I fixed the typo and pushed it" says more than that a text was edited. */
const EDITS = [
  pattern`^(?:I (?:have )?)?${EDITED} (?:\w+ ){0,2}${PART_OF_TEXT}(?: and \w+)?(?: for you)?$`,
  pattern`^(?:我|已经?|[帮给为][你您]|把|${PART_OF_TEXT_ZH})*(?:修?改|润色)[好完]?了?${PART_OF_TEXT_ZH}?$`,
];

const CLAUSE_BEFORE_COLON = /(?<=^|[.!?;。,:\n])([^.!?;。,:\n]{1,120}):(?!\d\d|\/)(?=\s*\S)/g;
const MARKED_OFF = /^\s*"[^"]*"/;

/**
 * The text up to a draft, translation, example or edited passage that it presents.
 * Only quotation marks or a fence show where such a passage ends; without them it runs to the end.
 */
export function beforePresented(text: string): string {
  let kept = '';
  let from = 0;
  for (const { 0: whole, 1: clause = '', index } of text.matchAll(CLAUSE_BEFORE_COLON)) {
    const fits = (form: RegExp) => form.test(clause.trim());
    const isEdit = EDITS.some(fits);
    if (!isEdit && !LEAD_INS.some(fits)) continue;
    const end = index + whole.length;
    kept += text.slice(from, isEdit ? index : end);
    if (!MARKED_OFF.test(text.slice(end))) return kept;
    from = end;
  }
  return kept + text.slice(from);
}
