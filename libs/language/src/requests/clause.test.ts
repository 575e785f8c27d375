import { describe, expect, it } from 'vitest';
import { chinese } from './chinese/index.js';
import { findFrame } from './clause.js';
import { english } from './english/index.js';
import { Phrase } from './phrase.js';

describe.each([english, chinese])('no $language frame is hidden by an earlier one', (grammar) => {
  it.each(grammar.frames)('$example', ({ example }) => {
    expect(findFrame(Phrase.of(example), grammar, 0)?.example).toBe(example);
  });
});
