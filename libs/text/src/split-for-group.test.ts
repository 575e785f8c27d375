import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitForGroup } from './split-for-group.js';
import { SEEDED, textsOf } from '../../../test/support/texts.js';

const words = (count) => 'word '.repeat(count);
const characters = (count) => '字'.repeat(count);
const fence = (count) => '```\n' + 'run. \n'.repeat(count) + '```\n';

test.each([
  ['words', words(100), 'more'],
  ['characters', characters(200), '多'],
  ['both in proportion', words(50) + characters(100), '多'],
  ['a sentence', `${words(60)}end. `, words(60)],
  ['a Chinese sentence', `「${characters(150)}。」`, characters(60)],
  ['a paragraph', `${words(60)}\n\n`, `1. Ask Dr. Lee ${words(60)}`],
  ['a URL', characters(196), 'https://a.example/wiki/数据库?q=1'],
  ['a code fence', `${words(90)}see:`, fence(20)],
  ['a fence that opens the reply', fence(150), 'more'],
  ['a rare character', '𠮷'.repeat(200), '𠮷'],
])('cuts by %s', (_, head, rest) => expect(splitForGroup(head + rest)).toEqual({ head, rest }));

test.each(['', `${words(100)}\n`, `${characters(200)}。`])('keeps short text %# whole', (text) => {
  expect(splitForGroup(text)).toStrictEqual({ head: text });
});

test('loses nothing, breaks no character, and keeps the head within the limit', () => {
  const texts = textsOf([words(15), characters(30), '. ', '。', '\n', '👩‍👩‍👧', fence(5)], 60);
  fc.assert(
    fc.property(texts, (text) => {
      const { head, rest } = splitForGroup(text);
      const count = (part) => head.split(part).length - 1;
      expect(head + (rest ?? '')).toBe(text);
      expect(head.isWellFormed()).toBe(true);
      expect(rest?.trim()).not.toBe('');
      expect(count('```') % 2).toBe(0);
      expect(2 * count(/word|run/) + count('字')).toBeLessThanOrEqual(200);
    }),
    SEEDED,
  );
});
