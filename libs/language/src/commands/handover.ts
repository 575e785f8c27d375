import { anyOf, pattern } from '@onduty/text';
import { startsWithName } from './address.js';

export interface Handover {
  executor: string;
  /** Empty when only the name was said. */
  goal: string;
  rollback?: string;
}

const ASK = '(?:(?:can|could|would) you )?(?:please )?(?:ask|tell|have|get)';
const CALLS_ON = pattern`^(?:${ASK}\s+(?:the\s+)?@?|(?:请|帮我|麻烦)?[让叫请]\s*[@＠]?|[@＠])`;
const AFTER_NAME = /^[\s,:，：]*(?:to\s+|去(?![年重掉除]))?/i;
const ROLLBACK = /(?:\brollback|回滚(?:方案)?)\s*[:：]/i;

/** "@analyst find X", "analyst: find X", "ask analyst to find X", 「让analyst查X」. */
export function readHandover(text: string, executors: string[]): Handover | undefined {
  const typed = text.trim();
  const called = typed.replace(CALLS_ON, '');
  const executor = executors
    .toSorted((a, b) => b.length - a.length)
    .find((name) => startsWithName(called, name));
  if (executor === undefined) return undefined;
  const rest = called.slice(executor.length);
  if (rest.startsWith('的')) return undefined;
  if (called === typed && !/^\s*[,:，：]/.test(rest)) return undefined;
  return { executor, ...splitRollback(rest.replace(AFTER_NAME, '')) };
}

export function splitRollback(text: string): Omit<Handover, 'executor'> {
  const marker = ROLLBACK.exec(text);
  if (!marker) return { goal: text.trim() };
  const goal = text
    .slice(0, marker.index)
    .trimEnd()
    .replace(/[,;.，；。]$/, '');
  const rollback = text.slice(marker.index + marker[0].length).trim();
  return rollback === '' ? { goal } : { goal, rollback };
}

const NOTHING =
  anyOf(`n ?a, none, no, not, nil, null, nothing, undefined, unknown, tbd, tba, todo, x+,
  rollback, roll back, plan, is, needed, need, required, necessary, applicable, available, possible,
  无, 没有?, 暂无, 不, 需要?, 用, 必要?, 适用, 涉及, 无法, 待定, 未知, 略, 回滚, 方案`);
const ONLY_NOTHING = pattern`^(?:${NOTHING} ?){0,6}$`;

/** "n/a" and 「无需回滚」 are no plan. Whether any other is a good one is for a person to judge. */
export function isRollbackPlan(text = ''): boolean {
  const words = text
    .normalize('NFKC')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
  return !ONLY_NOTHING.test(words);
}
