import { expect, it } from 'vitest';
import { replyOf } from './reply.js';

const read = (text, toolCalls = []) => replyOf({ text, toolCalls, ending: 'finished' }, 'decide');

it.each([
  ['\uFEFF {"a":1}\n', { a: 1 }],
  ['```json\r\n{"a":1}\r\n```', { a: 1 }],
  ['好的：\n```\n{"a":"```sh"}\n```\n以上。', { a: '```sh' }],
  ['<think>Perhaps ```{"a":0}```</think>\n```JSON\n{"a":1}\n```', { a: 1 }],
  ['Hmm.</think>{"a":1}', { a: 1 }],
  ['{"a":"</think>{}"}', { a: '</think>{}' }],
])('finds the answer in %j', (raw, value) => {
  expect(read(raw)).toEqual({ kind: 'answer', value, raw });
});

it.each([
  '',
  '42',
  'null',
  '[{"a":1}]',
  '{"a":',
  'They wrote {"a":1}',
  '<think>Perhaps ```{"a":0}```',
  '```{"a":1}``` or ```{"a":2}```',
])('takes %j as prose', (raw) => {
  expect(read(raw)).toEqual({ kind: 'prose', raw });
});

it('takes anything but one whole call of the tool as prose', () => {
  const call = { name: 'decide', json: '{"a":1}' };
  expect(read('Thinking aloud', [call]).kind).toBe('answer');
  expect(read('', [call, call]).kind).toBe('prose');
  expect(read('', [{ ...call, name: 'other' }]).kind).toBe('prose');
  expect(read('', [{ ...call, json: '{"a' }])).toEqual({ kind: 'prose', raw: '{"a' });
});
