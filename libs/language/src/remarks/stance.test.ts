import { expect, it } from 'vitest';
import { stanceOf } from './stance.js';

it.each([
  ['Done: the budget is 5 million', 'done'],
  ['办好了，合同在你桌上', 'done'],
  ["Sorry, I can't", 'decline'],
  ['不好意思，我做不了', 'decline'],
  ['Let me check', 'defer'],
  ["I'll get back to you", 'defer'],
  ['好的，我先查一下', 'defer'],
  ["I can't find any fault in it", undefined],
  ['later than planned, on the 5th', undefined],
  ['北区', undefined],
])('%s is %s', (text, stance) => {
  expect(stanceOf(text)).toBe(stance);
});
