import { expect, it } from 'vitest';
import { expandReferences } from './references.js';

it('puts in each value as it is, and leaves other dollars alone', () => {
  expect(expandReferences('$A/${A}/${B}', { A: '${B}', B: '$&' })).toBe('$A/${B}/$&');
});

it.each(['UNSET', 'EMPTY', 'constructor'])('names the missing variable %s', (name) => {
  expect(() => expandReferences(`\${${name}}`, { EMPTY: '' })).toThrow(`variable ${name} is not`);
});
