import { expect, it } from 'vitest';
import { TokenDirectory } from './token-directory.js';

/** Two shards, with an employee each, which another replica holds. */
function installation() {
  const views = ['ada', 'bo'].map((id) => {
    const tokens = new Map([[`${id}-1`, {}]]);
    const state = { sequence: 1, employees: new Map([[id, { id, people: { tokens } }]]) };
    const listeners = [];
    function issue(digest) {
      tokens.set(digest, {});
      state.sequence += 1;
      for (const listener of listeners) listener(new Set(), [{ type: 'token.issued' }]);
    }
    return { state, issue, onFold: (listener) => listeners.push(listener) };
  });
  const answers = [];
  const troubles = new Map();
  const peers = {
    routeByShard: (_route, handle) => async (shard, since) => {
      await troubles.get(shard)?.();
      answers.push(await handle(shard, since));
      return answers.at(-1);
    },
  };
  const replica = { isWhole: false, view: (shard) => views[shard], reachHead: async () => 0 };
  return { directory: new TokenDirectory({ shards: 2 }, replica, peers), views, answers, troubles };
}

it('asks nobody about a token that it knows, and finds one that was just issued', async () => {
  const { directory, views, answers } = installation();
  expect(await directory.issuerOf(['unknown'])).toBeUndefined();
  expect(await directory.issuerOf(['other', 'bo-1'])).toBe('bo');
  expect(answers).toHaveLength(2);

  views[1].issue('bo-2');
  expect(await directory.issuerOf(['bo-2'])).toBe('bo');
});

it('answers a flood of made-up tokens with one refresh, which visits no employee', async () => {
  const { directory, answers } = installation();
  await directory.issuerOf(['unknown']);
  answers.length = 0;

  const guesses = Array.from({ length: 1000 }, (_, n) => directory.issuerOf([`guess-${n}`]));
  expect(new Set(await Promise.all(guesses))).toEqual(new Set([undefined]));
  expect(answers).toEqual([null, null]);
});

it('asks only one shard when the employee is named', async () => {
  const { directory, answers } = installation();
  expect(await directory.issuerOf(['guess'], 'ada')).toBeUndefined();
  expect(answers).toHaveLength(1);
});

it('finds a token while another shard does not answer', async () => {
  const { directory, troubles } = installation();
  troubles.set(0, () => new Promise(() => {}));
  expect(await directory.issuerOf(['bo-1'])).toBe('bo');
});

it('does not call a token wrong while its shard may be the one that is out of reach', async () => {
  const { directory, troubles } = installation();
  troubles.set(0, () => Promise.reject(new Error('out of reach')));
  await expect(directory.issuerOf(['ada-1'])).rejects.toThrow('out of reach');
  troubles.clear();
  expect(await directory.issuerOf(['ada-1'])).toBe('ada');
});
