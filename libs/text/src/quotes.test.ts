import { expect, test } from 'vitest';
import { isQuotedFrom } from './quotes.js';

test.each([
  ['Send the report.', 'tell Sam to send  the\nreport today', true],
  ['dont checkin', 'Don’t check-in yet', true],
  ['交Q3周报', '明天提醒张三：交 Ｑ３ 周报！', true],
  ['ask', 'a task to ask about', true],
  ['send report', 'send the report', false],
  ['ask', 'a task', false],
  ['pay 100', 'pay 1000', false],
  ['pay 100', 'pay 1.00', false],
  ['pay $5', 'pay €5', false],
  ['…', 'well…', false],
])('%j in %j: %s', (words, message, is) => expect(isQuotedFrom(words, message)).toBe(is));
