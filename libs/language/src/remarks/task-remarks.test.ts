import { expect, test } from 'vitest';
import { asksSomething, readTaskRemark } from './task-remarks.js';
import { rows } from '../../../../test/support/texts.js';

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
});
