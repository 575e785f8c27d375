import { expect, it } from 'vitest';
import { hasLink } from './written-link.js';

it.each([
  ['read https://a.test/x.', 'https://a.test/x'],
  ['看看https://a.test/x这个讲什么', 'https://a.test/x'],
  ['看看https://a.test这个', 'https://a.test/'],
  ['https://a.test/x,讲什么?', 'https://a.test/x'],
  ['「https://a.test/x?id=1」、还有', 'https://a.test/x?id=1'],
  ['https://a.test/x和https://b.test/y哪个好', 'https://a.test/x'],
  ['https://a.test/x和https://b.test/y哪个好', 'https://b.test/y'],
  ['https://a.test/wiki/北京讲了什么', 'https://a.test/wiki/%E5%8C%97%E4%BA%AC'],
  ['[the plan](https://a.test/x)', 'https://a.test/x'],
  ['[https://a.test/x](https://a.test/y)', 'https://a.test/y'],
  ['<https://a.test/x|the plan>', 'https://a.test/x'],
  ['(see **https://a.test/Go_(game)**)', 'https://a.test/Go_(game)'],
  ["https://a.test/Moore's_law", "https://a.test/Moore's_law"],
  ['https://a.test/Apple_Inc.', 'https://a.test/Apple_Inc.'],
  ['https://a.test/watch?v=ab_', 'https://a.test/watch?v=ab_'],
  ['_see https://a.test/x_', 'https://a.test/x'],
  ['https://a.test/?ids[]=1', 'https://a.test/?ids[]=1'],
  ['HTTPS://A.test/x#part', 'https://a.test/x'],
  ['https://a.test/2020/https://b.test/x', 'https://a.test/2020/https://b.test/x'],
  ['what is on a.test/pricing?', 'https://a.test/pricing'],
  ['看www.a.test', 'http://www.a.test'],
])('finds in %j the link %s', (text, url) => expect(hasLink(text, new URL(url))).toBe(true));

it.each([
  'https://a.test/plan?id=12&salary=9',
  'https://a.test/plan?id=1',
  'https://a.test/PLAN?id=12',
  'https://a.test/plan?id=12.',
  'https://a.test/plan',
  'https://a.test',
  'http://a.test/plan?id=12',
  'https://a.test:8443/plan?id=12',
  'https://salary.a.test/plan?id=12',
  'https://b.test',
  'https://ask',
])('does not find %s', (url) => {
  expect(hasLink('read https://a.test/plan?id=12 and ask lee@b.test', new URL(url))).toBe(false);
});
