import { expect, test } from 'vitest';
import { rows } from '../../../../test/support/texts.js';
import { deedsIn } from './claims.js';

const doersIn = (text: string) => [...new Set(deedsIn(text).map(({ doer }) => doer))];

test.each(
  rows(`I've deployed it | I just restarted the server, anything else? | I fixed the memory leak.
    I deployed v1.2 after the tests passed | I've gone ahead and merged it | I did it
    I've sent Sam's report. | I've deployed it, and I'll remind you to check.
    我已经删除了 | 我把旧分支删掉了 | 我已经把张三的账号删除了 | 我已经部署好了，按你说的`),
)("the speaker's own: %s", (text) => expect(doersIn(text)).toEqual(['speaker']));

test.each(
  rows(`Done! | Deployed to staging ✅ | OK, merged it | We have deployed it
    已经部署好了 | 搞定了 | 发布完成 | 已帮你提交 | 好的，已经重启了 | 任务完成`),
)('implied: %s', (text) => expect(doersIn(text)).toEqual(['implied']));

test.each(
  rows(`The release is done. | The old branches have been deleted. | Kim read it, merged it and left
    服务已重启 | 报告已发到群里 | 会议室已经订好了 | nginx 已经重启了 | 张三看过了，已经合并了`),
)("nobody's in particular: %s", (text) => expect(doersIn(text)).toEqual(['unnamed']));

test.each(
  rows(`Sam deployed it. | Have I deployed it? | I haven't deployed it. | I've noted that.
    The release is not done. | Is the release done? | Sam says the release is done.
    It has been deployed by Sam. | I'll tell you when the release is done. | The office is closed.
    Once I've deployed it, test it. | Python 3 was released in 2008. | We deployed it last week.
    Done, I'll remind you at three. | I've cancelled the reminder. | I ran into a problem.
    This is done with a cron job. | Sam has finished the report. | Nothing has been deleted.
    I've done some thinking | The build has been fixed, she says | 任务完成后再说
    部署好了吗 | 还没部署好 | 我已经记下了 | 他说已经删除了 | 已经修复了，她说的
    部署完成后通知你 | 上周已经发布了 | 已删除的文件在回收站 | 已取消提醒 | 等部署好了再测试
    部署好了告诉你 | 我没有删除 | 如果已经部署了，就不用管 | 你已经提交了`),
)('no deed that the speaker vouches for: %s', (text) => expect(doersIn(text)).toEqual([]));
