import { expect, it } from 'vitest';
import { addressesByName } from './address.js';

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
])('is not addressed by %j', (text) => expect(addressesByName(text, 'Ada')).toBe(false));

it('takes any name literally', () => {
  expect(addressesByName('小艾，在吗', '小艾')).toBe(true);
  expect(addressesByName('@C++ (bot) hi', 'C++ (bot)')).toBe(true);
  expect(addressesByName('@Axa hi', 'A.a')).toBe(false);
});
