import {
  asksForDeed,
  concernsRequest,
  deedsIn,
  promisesToReturn,
  readCommand,
} from '@onduty/language';
import { maskSecrets } from '@onduty/secrets';
import { bearsOn, clip, isQuotedFrom, mostRelevant, splitForGroup } from '@onduty/text';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED, textsOf } from '../support/texts.js';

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
        maskSecrets(text, [other]);
        promisesToReturn(text);
        deedsIn(text);
        asksForDeed(text, { doer: 'unnamed', verb: other });
        concernsRequest(other, text, { doer: 'unnamed', verb: other });
        mostRelevant(text, [other, text], (item) => item, 1);
        bearsOn(text, other);
        isQuotedFrom(text, other);
        splitForGroup(text);
        clip(text, other.length);
        readCommand(text, other);
      }).not.toThrow();
    }),
    SEEDED,
  );
});
