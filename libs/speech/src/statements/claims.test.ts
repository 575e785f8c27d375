import { expect, test } from 'vitest';
import { rows } from '../text.fixture.js';
import { claimsWorkDone } from './claims.js';

test.each(
  rows(`I've deployed it | The release is done. | Done! | I just restarted the server, anything else?
    The old branches have been deleted. | Deployed to staging ✅ | I fixed the memory leak.
    I deployed v1.2 after the tests passed | I've gone ahead and merged it | Deployment complete.
    I've sent Sam's report. | I've deployed it, and I'll remind you to check.
    I did it | 报告已发到群里 | 任务完成 | 会议室已经订好了
    已经部署好了 | 我已经删除了 | 服务已重启 | 搞定了 | 我把旧分支删掉了 | 发布完成 | 已帮你提交
    邮件已发送给张三 | nginx 已经重启了 | 好的，问题已经解决了 | 我已经把张三的账号删除了`),
)('a claim: %s', (text) => expect(claimsWorkDone(text)).toBe(true));

test.each(
  rows(`Sam deployed it. | Have I deployed it? | I haven't deployed it. | I've noted that.
    The release is not done. | Is the release done? | Sam says the release is done.
    It has been deployed by Sam. | I'll tell you when the release is done. | The office is closed.
    Once I've deployed it, test it. | Python 3 was released in 2008. | We deployed it last week.
    Done, I'll remind you at three. | I've cancelled the reminder. | I ran into a problem.
    This is done with a cron job. | Sam has finished the report. | Nothing has been deleted.
    I've done some thinking | 任务完成后再说
    张三已经部署好了 | Sam 已经部署好了 | 部署好了吗 | 还没部署好 | 我已经记下了 | 他说已经删除了
    部署完成后通知你 | 上周已经发布了 | 已删除的文件在回收站 | 已取消提醒 | 等部署好了再测试
    部署好了告诉你 | 我没有删除 | 如果已经部署了，就不用管 | 你已经提交了`),
)('no claim: %s', (text) => expect(claimsWorkDone(text)).toBe(false));
