import { CATALOGUE } from '@onduty/employee';
import { freeText } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { Passages } from './passages.js';
import { mapMarked } from './strings.js';

it('finds the marks in a schema that it has never seen', () => {
  const schema = z.object({
    id: z.string(),
    short: freeText.max(10).describe('A word').nullable().default(null),
    byName: z.record(z.string(), z.array(freeText.optional())),
    either: z.array(z.union([z.object({ said: freeText }), z.object({ code: z.string() })])),
    pair: z.tuple([z.string(), z.lazy(() => freeText)]),
  });
  const value = {
    id: 'a',
    short: 'b',
    byName: { c: ['d'] },
    either: [{ said: 'e' }, { code: 'f' }],
    pair: ['g', 'h'],
  };
  expect(mapMarked(schema, value, () => '-')).toEqual({
    id: 'a',
    short: '-',
    byName: { c: ['-'] },
    either: [{ said: '-' }, { code: 'f' }],
    pair: ['g', '-'],
  });
});

it('meets no mark in the catalogue that "[erased]" could not satisfy', () => {
  const marks = [];
  const override = ({ zodSchema, jsonSchema }) => jsonSchema.freeText && marks.push(zodSchema);
  for (const { data } of Object.values(CATALOGUE))
    z.toJSONSchema(data, { override, unrepresentable: 'any' });
  expect(marks.length).toBeGreaterThan(30);
  expect(marks.filter((mark) => !mark.safeParse('[erased]').success)).toEqual([]);
});

it.each([
  [
    'the whole',
    'my doctor says it is a slipped disc',
    'He: my doctor says it is a slipped disc!',
    'He: #!',
  ],
  [
    'a part',
    'well, my doctor says it is a slipped disc, sadly',
    '(doctor says it is a slipped disc)',
    '(#)',
  ],
  ['Chinese', '医生说我的腰椎间盘突出了需要休息', '他说：我的腰椎间盘突出了。', '他说：#。'],
  [
    'JSON',
    'the "blue" pill\nat night',
    JSON.stringify({ a: 'the "blue" pill\nat night' }),
    '{"a":"#"}',
  ],
  [
    'a short text, as words',
    'the red folder',
    'bathe red folder, the red folders, a\\nthe red folder',
    'bathe red folder, the red folders, a\\n#',
  ],
  ['a common word, only in quotes', 'yes', 'eyes, yes, {"text":"yes"}', 'eyes, yes, {"text":"#"}'],
])('finds a quotation of %s', (_, said, quoting, left) => {
  const passages = new Passages();
  passages.add({ text: said, shortest: 12 });
  expect(passages.replace(quoting, '#')).toBe(left);
});
