import { expect, it } from 'vitest';
import { defineMessages, join } from './index.js';

const messages = defineMessages({
  en: {
    made: "I'll remind {who}<detail>{what}</detail>",
    policy: { changes: '{count, plural, one {# change} other {# changes}}' },
  } as const,
  zh: { made: '我会提醒{who}<detail>{what}</detail>', policy: { changes: '{count}处改动' } },
});

it('formats a message in each language', () => {
  expect(messages.en.policy.changes({ count: 1 })).toBe('1 change');
  expect(messages.zh.policy.changes({ count: 2 })).toBe('2处改动');
  expect(join(['李', '王'], 'or', 'zh')).toBe('李或王');
});

it('ends a sentence with its detail, or with a full stop', () => {
  expect(messages.en.made({ who: 'you', what: 'stretch' })).toBe("I'll remind you: stretch");
  expect(messages.zh.made({ who: '你', what: '' })).toBe('我会提醒你。');
});

it("leaves people's words as they are", () => {
  const words = "{what} <detail> $& '{' #";
  expect(messages.en.made({ who: words, what: words })).toBe(`I'll remind ${words}: ${words}`);
});
