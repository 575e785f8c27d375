import { expect, it } from 'vitest';
import { addressesByName, withoutLeadingName } from './address.js';

it.each([
  '@Ada remind me at 3',
  'remind me at 3 @ada',
  '＠Ada 三点提醒我',
  '@Ada三点提醒我',
  'Ada, what is due?',
  'Ada：帮我看看',
  'Ada，三点提醒我',
  'hey Ada what is due',
  'Ada remind me at 3',
  'what is due, Ada?',
])('hears its name in %j', (text) => expect(addressesByName(text, 'Ada')).toBe(true));

it.each([
  'I asked Ada yesterday',
  'Ada is quick',
  'Ada说她会提醒',
  '@Adam are you there',
  "@Ada's list is long",
  'write to sam@ada.example',
  'Adaptive, they said',
  '@ada-bot are you there',
])('is not addressed by %j', (text) => expect(addressesByName(text, 'Ada')).toBe(false));

it('takes any name literally', () => {
  expect(addressesByName('小艾，在吗', '小艾')).toBe(true);
  expect(addressesByName('@小艾3点提醒我', '小艾')).toBe(true);
  expect(addressesByName('@C++ (bot) hi', 'C++ (bot)')).toBe(true);
  expect(addressesByName('@Axa hi', 'A.a')).toBe(false);
});

it.each([
  ['@Ada status', 'status'],
  [' ada，好了吗', '好了吗'],
  ['@Adam status', '@Adam status'],
  ["Ada's report is late", "Ada's report is late"],
])('without the address: %s', (text, rest) => expect(withoutLeadingName(text, 'Ada')).toBe(rest));
