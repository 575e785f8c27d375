import { expect, it } from 'vitest';
import { estimateTokens, worstCase } from './cost.js';

it.each([
  ['', 0],
  ['Send the report', 7],
  ['提醒张三', 6],
  ['2026-01-05', 10],
])('estimates %j at %i tokens', (text, tokens) => {
  expect(estimateTokens(text)).toBe(tokens);
});

it('reserves for a prompt that is all written to the cache, where that costs more', () => {
  const prompt = {
    system: '',
    messages: [],
    tool: { name: 'decide', description: '', schema: {} },
  };
  const cost = (price) => worstCase({ maxOutputTokens: 1, price: { output: 0, ...price } }, prompt);
  expect(cost({ input: 4, cacheWrite: 5 })).toEqual(cost({ input: 5 }));
  expect(cost({ input: 4, cacheWrite: 0 })).toEqual(cost({ input: 4 }));
});

it('reserves the prompt and a full answer, for the fallback too', () => {
  const tool = { name: 'decide', description: '', schema: {} };
  const prompt = {
    system: '字'.repeat(1000),
    messages: [{ role: 'user', text: '1'.repeat(500) }],
    tool,
  };
  const endpoint = { maxOutputTokens: 1000, price: { input: 0, output: 10 } };

  const alone = worstCase(endpoint, prompt);
  expect(alone.tokens).toBeGreaterThan(1500 + 500 + 1000);
  expect(alone.money).toBe(0.01);
  expect(worstCase({ ...endpoint, fallback: { maxOutputTokens: 3000 } }, prompt)).toEqual({
    tokens: alone.tokens * 2 + 2000,
    money: 0.01,
  });
});
