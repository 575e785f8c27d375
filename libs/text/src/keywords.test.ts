import { expect, test } from 'vitest';
import { mentions } from './keywords.js';

test.each([
  ['Deploying now', 'deploy', true],
  ['请ＤＥＰＬＯＹ一下', 'deploy', true],
  ['帮我部署', '部署', true],
  ['some C++ code', 'c++', true],
  ['the shops', 'ops', false],
  ['the shops', 'ｏｐｓ', false],
  ['nodexjs', 'node.js', false],
  ['anything', '', false],
])('%s has the keyword %j: %s', (text, keyword, has) => expect(mentions(text, keyword)).toBe(has));

test('a keyword is found after 32,000 characters', () => {
  expect(mentions(`${'x'.repeat(32_000)} deploy`, 'deploy')).toBe(true);
});
