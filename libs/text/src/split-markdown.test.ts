import fc from 'fast-check';
import { expect, it } from 'vitest';
import { split } from './split-markdown.js';

const within = (bytes) => (piece) => Buffer.byteLength(piece) <= bytes;
const WORDS = [
  'word',
  ' ',
  '\n',
  '\n\n',
  '收入增长',
  '。',
  '👩‍👩‍👧',
  'é',
  '\n```js\nlet x;\nlet y;\n```\n',
];

it('prefers the end of a line, and then of a word', () => {
  expect(split('one two three\nfour five six seven', within(16))).toEqual([
    'one two three',
    'four five six ',
    'seven',
  ]);
});

it('closes a code block that it cuts, and opens it again', () => {
  expect(split('```js\nlet one;\nlet two;\n```', within(22))).toEqual([
    '```js\nlet one;\n```',
    '```js\nlet two;\n```',
  ]);
});

it('ends, and loses nothing, when one character is over the limit', () => {
  const heap = `e${'\u0301'.repeat(50)}`;
  expect(split(heap, within(20)).join('')).toBe(heap);
});

it.each([
  ['accents', '\u0301'.repeat(9000)],
  ['backticks, and then words', `${'`'.repeat(1490)}\n${'word '.repeat(1500)}`],
])('does not crumble %s into tiny pieces', (_, text) => {
  expect(split(text, (piece) => piece.length <= 3000).length).toBeLessThan(5);
});

it('keeps every character whole and in order, in pieces that fit', () => {
  const texts = fc
    .array(fc.constantFrom(...WORDS), { maxLength: 120 })
    .map((words) => `x${words.join('')}`);
  const characters = (text) =>
    [...new Intl.Segmenter().segment(text.replace(/```(js)?|\s/g, ''))].map(
      ({ segment }) => segment,
    );
  fc.assert(
    fc.property(texts, fc.integer({ min: 40, max: 200 }), (text, bytes) => {
      const pieces = split(text, within(bytes));
      expect(pieces.every(within(bytes))).toBe(true);
      expect(pieces.flatMap(characters)).toEqual(characters(text));
      for (const piece of pieces) expect((piece.match(/^```/gm)?.length ?? 0) % 2).toBe(0);
    }),
    { seed: 5, numRuns: 150 },
  );
});
