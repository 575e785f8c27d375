import { escaped } from './strings.js';

/** In bytes, so that it is about five words of English or eight characters of Chinese. */
const PASSAGE_BYTES = 24;
/** A long word counts as several, and a sign or a Chinese character as one. */
const WORDS = /\w{1,8}|\S/gu;
const KEY_LENGTH = 2;

export interface Sought {
  text: string;
  /** A text of fewer bytes is too common to be sought, unless in quotation marks. */
  shortest: number;
}

/** Finds quotations of some texts in others, whole or in part, and also inside JSON. */
export class Passages {
  private readonly all = new Set<string>();
  /** The lengths of the passages that begin with the same two characters. */
  private readonly lengths = new Map<string, Set<number>>();

  add(sought: Sought): void {
    for (const passage of passagesFor(sought)) this.seek(passage);
  }

  seek(passage: string): void {
    const key = passage.slice(0, KEY_LENGTH);
    this.all.add(passage);
    this.lengths.set(key, (this.lengths.get(key) ?? new Set<number>()).add(passage.length));
  }

  has(passage: string): boolean {
    return this.all.has(passage);
  }

  *foundIn(text: string): Generator<string> {
    for (const [start, end] of this.spansIn(text)) yield text.slice(start, end);
  }

  /** As `foundIn`, with those that overlap joined. */
  stretchesIn(text: string): string[] {
    const stretches: { start: number; end: number }[] = [];
    for (const [start, end] of this.spansIn(text)) {
      const last = stretches.at(-1);
      if (last && start < last.end) last.end = Math.max(last.end, end);
      else stretches.push({ start, end });
    }
    return stretches.map(({ start, end }) => text.slice(start, end));
  }

  /** Stops seeking whatever this text has too. */
  spare(text: string): void {
    for (const form of new Set([text, `"${escaped(text)}"`])) {
      for (const passage of this.foundIn(form)) this.all.delete(passage);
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

/** Long enough to be taken for a quotation wherever it is. */
export function isPassage(text: string): boolean {
  return Buffer.byteLength(text) >= PASSAGE_BYTES;
}

/** The parts of a text that are made of these passages, in each form that has any. */
export function excerptsIn(sought: Sought, quoted: Set<string>): string[] {
  const own = new Passages();
  for (const passage of passagesFor(sought)) if (quoted.has(passage)) own.seek(passage);
  const parts = [...formsOf(sought.text.trim())].flatMap((form) => own.stretchesIn(`"${form}"`));
  // Its other forms follow from it.
  return parts.includes(sought.text) ? [sought.text] : parts;
}

function* passagesFor({ text, shortest }: Sought): Generator<string> {
  for (const form of formsOf(text.trim())) {
    if (form === '') continue;
    yield* Buffer.byteLength(form) < shortest ? [`"${form}"`] : passagesOf(form);
  }
}

/** As it was written, on one line as in a brief, in JSON, and in the JSON that a model reads. */
function formsOf(text: string): Set<string> {
  const json = escaped(text);
  return new Set([text, text.replace(/\s+/g, ' '), json, json.replaceAll('<', '\\u003c')]);
}

/** A short text such as "test" is not quoted by "latest". */
function isInsideAWord(text: string, start: number, end: number): boolean {
  if (isPassage(text.slice(start, end))) return false;
  const splitsAWord = (at: number) => at > 0 && /^[a-z\d]{2}$/i.test(text.slice(at - 1, at + 1));
  // In JSON, the letter before it may be that of a line break.
  const followsEscape = text[start - 2] === '\\';
  return (splitsAWord(start) && !followsEscape) || splitsAWord(end);
}

/** One from the start of each word and one up to its end, so a quotation is covered to its edges. */
function* passagesOf(text: string): Generator<string> {
  if (!isPassage(text)) yield text;
  for (const { index: start, 0: word } of text.matchAll(WORDS)) {
    const end = start + word.length;
    const onward = text.slice(start, start + lengthOfPassage(text, start, 1));
    const backward = text.slice(Math.max(0, end - lengthOfPassage(text, end - 1, -1)), end);
    yield* [onward, backward].filter(isPassage);
  }
}

function lengthOfPassage(text: string, from: number, direction: 1 | -1): number {
  let length = 0;
  for (let bytes = 0; bytes < PASSAGE_BYTES; length++) {
    bytes += Buffer.byteLength(text[from + direction * length] ?? ' ');
  }
  return length;
}
