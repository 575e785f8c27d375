import { expect, it } from 'vitest';
import { model } from './schema/model.js';
import { parseYaml } from './yaml-file.js';

const read = (lines) =>
  model.safeParse(parseYaml('employee.yaml', `provider: openai\nmodel: qwen3\n${lines}`).value);

it("gives a provider's own fields the types that JSON has", () => {
  const { data } = read(`extraBody:
  enable_thinking: False
  temperature: 0.2
  reasoning_effort: none
  thinking: { type: enabled, budget_tokens: 1024 }
  stop: [END, '007']`);
  expect(data.extraBody).toEqual({
    enable_thinking: false,
    temperature: 0.2,
    reasoning_effort: 'none',
    thinking: { type: 'enabled', budget_tokens: 1024 },
    stop: ['END', '007'],
  });
});

it.each([
  ['{ max_tokens: 9000 }', 'Use maxOutputTokens'],
  ['{ stream: true }', 'sets this field itself'],
  ["{ auth: { key: '${KEY}' } }", 'only URLs and secrets'],
  ['none', 'field: value'],
])('refuses extraBody: %s', (fields, why) => {
  expect(read(`extraBody: ${fields}`).error.issues[0].message).toContain(why);
});

it('takes prices for the cache', () => {
  const { data } = read('price: { input: 3, output: 15, cachedInput: 0.3, cacheWrite: 3.75 }');
  expect(data.price).toEqual({ input: 3, output: 15, cachedInput: 0.3, cacheWrite: 3.75 });
});
