import { addSpend, NO_SPEND, type ModelConfig } from '@onduty/kernel';
import { indented, quoted } from '../terminal.js';
import type { Result } from './run.js';

export type Report = ReturnType<typeof reportOf>;

export const isMiss = ({ faults }: Result): boolean => faults.length > 0;

export function reportOf(model: ModelConfig, results: Result[]) {
  const judged = results.filter(({ by }) => by === 'model');
  const { tokens, money } = results.map(({ spent }) => spent).reduce(addSpend, NO_SPEND);
  const isPriced = model.price && (!model.fallback || model.fallback.price);
  return {
    model: { ...scoreOf(judged), unusable: judged.filter(({ got }) => !got).length },
    rules: scoreOf(results.filter(({ by }) => by === 'rules')),
    calls: results.reduce((sum, { calls }) => sum + calls, 0),
    tokens,
    money: isPriced ? money : null,
    results,
  };
}

function scoreOf(results: Result[]) {
  const total = results.length;
  const right = total - results.filter(isMiss).length;
  return { total, right, accuracy: total > 0 ? right / total : null };
}

export function describeReport({ model, rules, calls, tokens, money, results }: Report): string[] {
  const percent = model.accuracy === null ? '' : ` (${(100 * model.accuracy).toFixed(1)}%)`;
  const unusable = model.unusable > 0 ? `, and ${model.unusable} with no usable answer` : '';
  return [
    ...results.filter(isMiss).flatMap(describeMiss),
    `The model: ${model.right} of ${model.total} right${percent}${unusable}`,
    `The rules, without a call: ${rules.right} of ${rules.total} right`,
    `Calls: ${calls}`,
    `Tokens: ${tokens}`,
    `Money: ${money === null ? 'unknown, since a model has no price' : money.toFixed(4)}`,
  ];
}

function describeMiss({ name, by, message, faults }: Result): string[] {
  return [`Missed by the ${by}: ${name}`, ...indented([...quoted(message), ...faults]), ''];
}
