import { expect, test } from 'vitest';
import { bearsOn, mostRelevant } from './relevance.js';

const rank = (query, items, limit = 9) => mostRelevant(query, items, (item) => item, limit);

test('ranks a rare term above a common one, and drops what shares nothing', () => {
  const items = ['Kafka runs in Oslo', 'the team lunch', 'the team offsite', 'it is the cat'];
  expect(rank('where is the team Kafka?', items)).toEqual([items[0], items[2], items[1]]);
  expect(rank('team Kafka', items, 1)).toEqual([items[0]]);
  expect(rank('what is it', items)).toEqual([]);
});

test('recalls in Chinese', () => {
  const items = ['张三负责数据库备份', '李四喜欢喝咖啡', '数据看板在内网'];
  expect(rank('数据库是谁负责的？', items)).toEqual([items[0], items[2]]);
});

test.each([
  ['猫', '家里那只猫生病了'],
  ['GPUs', 'one more GPU'],
  ['status', 'both statuses'],
  ['deployment', 'we deployed it'],
  ['リリース', '明日リリースします'],
  ['회의', '내일 회의가 있어요'],
  ['ΑΘΉΝΑ', 'στην Αθήνα'],
  ['k8s', '升级k8s集群'],
])('%s finds %s', (query, item) => expect(rank(query, [item, 'lunch'])).toEqual([item]));

test.each([
  ['Sam is on holiday today', 'call Sam', true],
  ["ＳＡＭ's away", 'call sam', true],
  ['we released it', 'check the releases', true],
  ['the meetings moved', 'meet Jo', true],
  ['I replied', 'reply to Jo', true],
  ['it shipped', 'ship it', true],
  ['张三今天请假了', '给张三打电话', true],
  ['PR 4821 合并了', '看看4821', true],
  ['nice weather', 'call Sam', false],
  ['lunch is at 3pm today', 'call Sam at 3pm today', false],
  ['今天下午天气不错', '今天下午给张三打电话', false],
])('%s bears on %s: %s', (said, subject, bears) => expect(bearsOn(said, subject)).toBe(bears));
