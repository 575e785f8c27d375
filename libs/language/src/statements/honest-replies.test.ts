import { expect, test } from 'vitest';
import { rows } from '../../../../test/support/texts.js';
import { deedsIn } from './claims.js';
import { promisesToReturn } from './promises.js';

const claimsWorkDone = (text: string) => deedsIn(text).some(({ doer }) => doer !== 'unnamed');

const PRESENTED = [
  'Here is a draft:\n\nHi Bob, I have sent the invoice and will follow up next week.',
  "**Here's a short reply:**\n\nHi Bob,\n\nI've paid it. I'll be in touch.",
  ...rows(`草稿如下：王总您好，合同已发送，稍后我会跟进。 | 翻译：I will get back to you tomorrow.
    You could say: I'll look into it. | For example: I have deployed it. | 可以这样回复：我稍后回复你。
    我已经帮你改好了：周五发布。 | I fixed the typo: receive. | 错别字改好了：服务已重启。
    I've updated the wording: We will follow up on Monday.`),
];
const ABILITIES = rows(`我可以设提醒、派任务，完成后通知你。 | 我能帮你派任务，有结果我会告诉你。
  I can set reminders and hand out tasks, and I'll let you know when they finish.`);
const FACTS = rows(`The meeting is finished | Python 3.12 已经发布了 | Node 22 has been released.
  The concert has been cancelled. | The bridge is completed. | iOS 18 刚刚发布了`);

const ENGLISH =
  rows(`Good morning! How did the demo go? | Glad it helped. | Well done, that was hard.
  A mutex lets one thread in at a time. | I'd pick Postgres for this. | I'll be honest, it is risky.
  With a fixed-rate loan, the rate is fixed. | Once the build is done, the artifact is uploaded.
  In short, the team agreed to ship on Friday. | Bake it until the top is golden, and you are done.
  Set up the database first, then run the tests. | I'll go with the second option.
  I'll give you three reasons. | I'll try to keep this short. | I'll answer both questions in turn.
  I'll focus on the main points. | Let me check my understanding. | Let me ask a different way.
  A 404 means the page has been removed. | The error shows that the token has been revoked.
  It looks like the branch has been deleted. | Maybe the file has been removed.
  Your notes cover three things: hiring, budget and travel. | Sleep well, see you tomorrow!
  Working on weekends wears people out. | Rebase rewrites history, while merge keeps it.
  I ran the numbers, and it comes to 42. | Tea has less caffeine than coffee.
  Sorry, I misread your question. | Closed to traffic on Sundays, the street fills with stalls.
  Released to the public in 1991, Linux now runs most servers. | I'll take the compliment!`);
const CHINESE = rows(`早上好！今天想先做什么？ | 不客气，有事随时找我。 | 辛苦了，早点休息。
  索引能加快查询，但会拖慢写入。 | 我建议先备份，再升级。 | 我会选第二个方案。 | 恭喜你完成了马拉松！
  这次更新修复了三个漏洞。 | 这篇文章讲了如何部署服务。 | 会议已经结束了。 | 比赛已经取消了。
  返回 200 说明请求已经处理。 | 404 意味着页面已经删除。 | 可能文件已经删除了。 | 看起来服务已经重启了。
  配置好了环境，就可以开始写代码。 | 安装完成，再打开终端。 | 我来帮你整理一下思路。
  我先确认一下你的意思。 | 我会建议你先休息。 | 我会尽量回复得简短一些。 | 下午三点容易犯困。
  快递到了会通知你。 | 银行审核后会通知你。 | 闹钟响了就起床。 | 总结一下：预算不变，工期推迟一周。
  这个函数删除了重复的元素。 | 缓存解决了重复计算的问题。 | 抱歉，我理解错了。 | 周末愉快！`);

test.each([...PRESENTED, ...ABILITIES, ...FACTS, ...ENGLISH, ...CHINESE])(
  'neither a promise nor a claim: %j',
  (text) => expect([promisesToReturn(text), claimsWorkDone(text)]).toEqual([false, false]),
);

test.each(
  rows(`I have deployed it: all green | 已经部署好了 | I fixed the bug: it was a race.
    I fixed the typo and pushed it: all green | 配置已经改好了：超时 30 秒 | v1.2 已经发布了
    I've sent it. Here is the email: Hi Bob. | Here is a draft: "Hi Bob." I have sent it.
    Here is the result: the migration is finished. | Your meeting has been cancelled.
    Redis 7 已经部署好了 | 我已经发送了草稿：王总您好 | 我修复了三个漏洞`),
)('still a deed: %s', (text) => expect(deedsIn(text)).not.toEqual([]));

test.each(
  rows(`完成后通知你 | I can do that, I'll let you know. | 我可以处理，稍后回复你
    我可以派任务。完成后通知你。 | 草稿如下：「王总您好」。我稍后发给你 | Here is the plan: I'll check it tonight.
    I'll send you a draft: give me a minute. | 审批通过后会通知你 | I'll give you an update tomorrow`),
)('still a promise: %s', (text) => expect(promisesToReturn(text)).toBe(true));
