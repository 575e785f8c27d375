import { expect, test } from 'vitest';
import { readHandover, splitRollback } from './handover.js';
import { rows } from '../../../../test/support/texts.js';

const EXECUTORS = ['analyst', 'analyst-pro', 'ops', '小王'];

test.each([
  ['@analyst find X', 'analyst', 'find X'],
  [' ＠Analyst　find X', 'analyst', 'find X'],
  ['analyst: find X', 'analyst', 'find X'],
  ['Please ask the analyst to find X', 'analyst', 'find X'],
  ['Could you ask analyst to find X', 'analyst', 'find X'],
  ['@analyst-pro total the bills', 'analyst-pro', 'total the bills'],
  ['@analyst', 'analyst', ''],
  ['让analyst查一下X', 'analyst', '查一下X'],
  ['帮我让 analyst 查一下X', 'analyst', '查一下X'],
  ['请让小王去查X', '小王', '查X'],
  ['@analyst 去年的收入是多少', 'analyst', '去年的收入是多少'],
  ['@analyst 去重这份名单', 'analyst', '去重这份名单'],
])('a handover: %s', (text, executor, goal) => {
  expect(readHandover(text, EXECUTORS)).toEqual({ executor, goal });
});

test.each(
  rows(`analyst is slow today | @analysts find X | @bob find X | ask Bob about analyst
    get the analyst's report | 小王说他请假 | 让analyst的报告短一点 | ops@example.com | @ops.example.com`),
)('no handover: %s', (text) => expect(readHandover(text, EXECUTORS)).toBeUndefined());

test.each([
  ['deploy v2. Rollback: deploy v1', { goal: 'deploy v2', rollback: 'deploy v1' }],
  ['发布 v2，回滚方案：发布 v1', { goal: '发布 v2', rollback: '发布 v1' }],
  ['explain the rollback', { goal: 'explain the rollback' }],
  ['deploy v2, rollback:', { goal: 'deploy v2' }],
])('the rollback in: %s', (text, parts) => {
  expect(splitRollback(text)).toEqual(parts);
  expect(readHandover(`@ops ${text}`, EXECUTORS)).toEqual({ executor: 'ops', ...parts });
});

test.each(['x', '查', 'so ', '嗯a', 'ok,?z'])('32,000 characters of %j are read whole', (unit) => {
  const long = `${unit.repeat(32_000).slice(0, 31_999)}z`;
  expect(readHandover(`@ops ${long}`, EXECUTORS)).toEqual({ executor: 'ops', goal: long });
});
