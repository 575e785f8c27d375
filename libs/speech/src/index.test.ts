import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as speech from './index.js';
import { SEEDED, textsOf } from './text.fixture.js';

test('no text, and no name, makes a reader throw', () => {
  const texts = textsOf([
    "I'll ",
    'approve ',
    'K7M2',
    '我已经',
    '密码是',
    '```',
    '\ud83d',
    ...'"(\\[?：\n@',
  ]);
  fc.assert(
    fc.property(texts, texts, (text, other) => {
      expect(() => {
        speech.maskSecrets(text, [other]);
        speech.promisesToReturn(text);
        speech.claimsWorkDone(text);
        speech.mostRelevant(text, [other, text], (item) => item, 1);
        speech.bearsOn(text, other);
        speech.isQuotedFrom(text, other);
        speech.splitForGroup(text);
        speech.clip(text, other.length);
        speech.readCommand(text, other);
      }).not.toThrow();
    }),
    SEEDED,
  );
});
