import { expect, test } from 'vitest';
import { readYesOrNo } from './yes-no.js';

test.each([
  [
    'yes',
    'yes | Yes, please. | ok | sure, pass it on | go ahead | 是 | 好的，谢谢 | 可以 | 转告他吧',
  ],
  ['no', "no | No thanks! | no, don't | don't pass that on | 不用 | 不用了，谢谢 | 别转告 | 算了"],
  [
    undefined,
    'yes? | yes, but not the last part | ok no | thanks | yesterday | 收到 | 好累 | 是吗 | 要不要',
  ],
])('reads as %s', (answer, texts) => {
  for (const text of texts.split(' | ')) expect(readYesOrNo(text), text).toBe(answer);
});
