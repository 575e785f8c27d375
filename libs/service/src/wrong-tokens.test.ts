import { expect, test, vi } from 'vitest';
import { WrongTokens } from './wrong-tokens.js';

async function afterTenGuesses() {
  const wait = vi.fn(async () => undefined);
  const wrong = new WrongTokens(wait);
  for (let guess = 0; guess < 10; guess++) {
    expect(await wrong.count(`guess ${guess}`, 0)).toBeUndefined();
  }
  return { wrong, wait };
}

test('the eleventh guess in a minute is made to wait', async () => {
  const { wrong, wait } = await afterTenGuesses();
  expect(await wrong.count('one more', 15_000)).toMatchObject({ headers: { 'retry-after': '45' } });
  expect(await wrong.count('and another', 60_000)).toBeUndefined();
  expect(wait.mock.calls).toEqual([[1000]]);
});

test('no token, or the same one again, is no guess', async () => {
  const { wrong, wait } = await afterTenGuesses();
  expect(await wrong.count('', 0)).toBeUndefined();
  expect(await wrong.count('guess 3', 0)).toBeUndefined();
  expect(wait).not.toHaveBeenCalled();
});
