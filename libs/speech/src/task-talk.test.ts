import { expect, test } from 'vitest';
import { asksSomething, readHandover, readTaskRemark, splitRollback } from './task-talk.js';
import { rows } from './text.fixture.js';

const EXECUTORS = ['analyst', 'analyst-pro', 'ops', '小王'];
const REMARKS = {
  status: `How's it going? | how’s that coming along | Any updates? | status | 进展如何？ | 好了吗 | 查得怎么样了`,
  cancel:
    'Never mind. | please cancel it | 算了吧 | 不用查了 | 算了，不用查了 | never mind, cancel it',
  retry: 'Try again | retry please | 再试一次 | 请重试！',
  confirm: 'It worked! | 已经生效了 | it worked, thanks',
  assent: 'OK | ＯＫ | 好的。 | 👍 | 👍🏻 | ok, thanks | 好的，收到 | thank you | 好的，谢谢',
  steer: 'Also check the logs | oh, and also Q3 | 另外看下日志 | 顺便查下库存',
};

for (const [remark, table] of Object.entries(REMARKS)) {
  test.each(rows(table))(`${remark}: %s`, (text) => expect(readTaskRemark(text)).toBe(remark));
}

test.each([
  '',
  ...rows(`cancel my 3pm reminder | don't cancel it | status of the printer | 取消明天的会议 | 不要取消
    ok, the code is 42 | Alsop called | 还有多久 | 还有几个提醒？ | 成功了？ | it worked? | retry, cancel`),
])('no remark: %j', (text) => expect(readTaskRemark(text)).toBeUndefined());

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

test.each([
  ['Which one?', true],
  ['please book a room', true],
  ['帮我订会议室', true],
  ['你明天有空吗', true],
  ['Friday works', false],
  ['请假三天', false],
])('whether it asks something: %s', (text, asks) => expect(asksSomething(text)).toBe(asks));

test.each(['x', '查', 'so ', '嗯a', 'ok,?z'])('32,000 characters of %j are read whole', (unit) => {
  const long = `${unit.repeat(32_000).slice(0, 31_999)}z`;
  expect(readTaskRemark(long)).toBeUndefined();
  expect(readHandover(`@ops ${long}`, EXECUTORS)).toEqual({ executor: 'ops', goal: long });
});
