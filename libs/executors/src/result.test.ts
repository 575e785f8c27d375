import { NO_SPEND } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { deliver } from './result.js';

it('names each file for which there is no place', () => {
  const file = { mediaType: 'image/png', data: 'AAAA' };
  const artifacts = Array.from({ length: 21 }, (_, n) => ({ name: `${n}.png`, text: '', file }));
  const result = deliver({ status: 'completed', summary: 'Drawn', artifacts }, NO_SPEND, String);

  expect(result.artifacts.filter((one) => one.file)).toHaveLength(19);
  expect(result.risks).toEqual([
    '19.png was not kept: there are too many files.',
    '20.png was not kept: there are too many files.',
  ]);
});
