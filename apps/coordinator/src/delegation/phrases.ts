import { entryOf, type Language } from '@onduty/events';
import { REFUSALS } from '@onduty/policy';
import { CHINESE } from '../words/chinese.js';

const ENGLISH_PHRASES = {
  noSuchEmployee: (name: string) => `There is no such employee: ${name}.`,
  halted: (name: string) => `${name} is halted.`,
  noExecutor: (name: string) => `It is not clear which of ${name}'s executors should do this.`,
  refused: (name: string, rule: string) => `${name} refused it: ${entryOf(REFUSALS, rule) ?? rule}`,
  nothingToUndo: 'Nothing had been changed.',
};

const CHINESE_PHRASES: typeof ENGLISH_PHRASES = {
  noSuchEmployee: (name) => `没有这个员工：${name}。`,
  halted: (name) => `${name} 已停止运行。`,
  noExecutor: (name) => `不清楚该交给 ${name} 的哪个执行者。`,
  refused: (name, rule) => `${name} 拒绝了：${entryOf(CHINESE.refusals, rule) ?? rule}`,
  nothingToUndo: '没有做过任何改动。',
};

export function phrasesIn(language: Language) {
  return language === 'zh' ? CHINESE_PHRASES : ENGLISH_PHRASES;
}
