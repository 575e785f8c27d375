import { expect, test } from 'vitest';
import { clip } from './clip.js';

test.each([
  ['hello', 5, 'hello'],
  ['hello there', 7, 'hello…'],
  ['你好世界', 3, '你好…'],
  ['a😀😀', 3, 'a…'],
  ['a😀😀', 4, 'a😀…'],
  ['hello', 1, '…'],
  ['hello', 0, ''],
])('%s in %i is %j', (text, length, clipped) => expect(clip(text, length)).toBe(clipped));
