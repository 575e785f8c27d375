import { existsSync, readFileSync } from 'node:fs';
import { CATALOGUE } from '@onduty/employee';
import { describe, expect, it } from 'vitest';
import { commitsIn, pinsOf, RECORDINGS, replay } from './recordings.js';

function expectPinned({ file, text }) {
  expect(existsSync(file), `${file} is missing. "npm run pin-fold" writes it`).toBe(true);
  expect(text).toBe(readFileSync(file, 'utf8'));
}

it('has a recording of every type of event', () => {
  const events = RECORDINGS.flatMap(commitsIn).flatMap(({ commit }) => commit.events);
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set(Object.keys(CATALOGUE)));
});

describe.each(RECORDINGS)('%s', (recording) => {
  it('is read whole, and halts nobody', () => {
    expect(
      commitsIn(recording).flatMap(({ commit }) => [...commit.ignored, ...commit.unreadable]),
    ).toEqual([]);
    expect(replay(recording).flatMap(({ halted }) => halted ?? [])).toEqual([]);
  });

  it('leaves open what it always has', () => {
    expectPinned(pinsOf(recording).holdings);
  });

  // Snapshots of the state are trusted by that number, so a fold that changes must raise it.
  it('gives the same state for as long as FOLD_VERSION is the same', () => {
    expectPinned(pinsOf(recording).fold);
  });
});
