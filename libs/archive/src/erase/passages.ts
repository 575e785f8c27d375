import { escaped } from './strings.js';

/** In bytes, so that it is about five words of English or eight characters of Chinese. */
const PASSAGE_BYTES = 24;
/** A long word counts as several, and a sign or a Chinese character as one. */
const WORDS = /\w{1,8}|\S/gu;
const KEY_LENGTH = 2;

/** Finds quotations of some texts in others, whole or in part, and also inside JSON. */
export class Passages {
  private readonly all = new Set<string>();
  /** The lengths of the passages that begin with the same two characters. */
  private readonly lengths = new Map<string, Set<number>>();

  /** A text of fewer than `shortest` bytes is too common to be sought, unless in quotation marks. */
  add(text: string, shortest: number): void {
    for (const form of formsOf(text.trim())) {
      if (form === '') continue;
      const isCommon = Buffer.byteLength(form) < shortest;
      for (const passage of isCommon ? [`"${form}"`] : passagesOf(form)) {
        const key = passage.slice(0, KEY_LENGTH);
        this.all.add(passage);
        this.lengths.set(key, (this.lengths.get(key) ?? new Set<number>()).add(passage.length));
      }
    }
  }

  /** Stops seeking whatever this text has too. */
  spare(text: string): void {
    for (const form of new Set([text, `"${escaped(text)}"`])) {
      for (const [start, end] of this.spansIn(form)) this.all.delete(form.slice(start, end));
    }
  }

  replace(text: string, mark: string): string {
    let left = '';
    let covered = -1;
    for (const [start, end] of this.spansIn(text)) {
      // JSON stays JSON.
      const margin = text[start] === '"' && text[end - 1] === '"' ? 1 : 0;
      if (start > covered) left += text.slice(Math.max(covered, 0), start + margin) + mark;
      covered = Math.max(covered, end - margin);
    }
    return covered === -1 ? text : (left + text.slice(covered)).toWellFormed();
  }

  private *spansIn(text: string): Generator<[start: number, end: number]> {
    for (let start = 0; start < text.length; start++) {
      for (const length of this.lengths.get(text.slice(start, start + KEY_LENGTH)) ?? []) {
        const end = start + length;
        const isFound = end <= text.length && this.all.has(text.slice(start, end));
        if (isFound && !isInsideAWord(text, start, end)) yield [start, end];
      }
    }
  }
}

/** As it was written, on one line as in a brief, in JSON, and in the JSON that a model reads. */
function formsOf(text: string): Set<string> {
  const json = escaped(text);
  return new Set([text, text.replace(/\s+/g, ' '), json, json.replaceAll('<', '\\u003c')]);
}

/** A short text such as "test" is not quoted by "latest". */
function isInsideAWord(text: string, start: number, end: number): boolean {
  if (Buffer.byteLength(text.slice(start, end)) >= PASSAGE_BYTES) return false;
  const splitsAWord = (at: number) => at > 0 && /^[a-z\d]{2}$/i.test(text.slice(at - 1, at + 1));
  // In JSON, the letter before it may be that of a line break.
  const followsEscape = text[start - 2] === '\\';
  return (splitsAWord(start) && !followsEscape) || splitsAWord(end);
}

/** One from the start of each word and one up to its end, so a quotation is covered to its edges. */
function* passagesOf(text: string): Generator<string> {
  if (Buffer.byteLength(text) < PASSAGE_BYTES) yield text;
  for (const { index: start, 0: word } of text.matchAll(WORDS)) {
    const end = start + word.length;
    const onward = text.slice(start, start + lengthOfPassage(text, start, 1));
    const backward = text.slice(Math.max(0, end - lengthOfPassage(text, end - 1, -1)), end);
    yield* [onward, backward].filter((passage) => Buffer.byteLength(passage) >= PASSAGE_BYTES);
  }
}

function lengthOfPassage(text: string, from: number, direction: 1 | -1): number {
  let length = 0;
  for (let bytes = 0; bytes < PASSAGE_BYTES; length++) {
    bytes += Buffer.byteLength(text[from + direction * length] ?? ' ');
  }
  return length;
}
