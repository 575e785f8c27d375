import { expect, test } from 'vitest';
import { rows } from '../../../../test/support/texts.js';
import { promisesToReturn } from './promises.js';

test.each(
  rows(`I'll let you know | On it! | Sure, I’m on it 👍 | I'll look into it and get back to you.
    Will do. | Let me check with Sam. | I'll let you know if it fails. | I will deploy it tonight
    I can't see it now, but I'll follow up tomorrow. | I'll remind you at 3:30: stretch
    I'll ping you at five, let me know if you want another time. | I'll keep you posted, ok?
    I've set a reminder for noon. | I won't forget to remind you | Give me a minute.
    I'll explain it to Sam and report back | I'm going to restart it | I'll keep an eye on it
    I'm waiting for approval and will let you know. | I'll stop the server | 到点我叫你 | 我看一下
    完成后通知你 | 我稍后回复你 | 我去查一下 | 好的，明天十点提醒你 | 有结果第一时间告诉您 | 我会跟进的
    部署好了告诉你 | 马上处理 | 收到，我这就去办 | 请稍等 | 我查一下再回复你 | 已为你设置明早的提醒
    现在查不到，我晚点再看看 | 5分钟后提醒你 | 他回复后我会告诉你`),
)('a promise: %s', (text) => expect(promisesToReturn(text)).toBe(true));

test.each(
  rows(`Let me know if you need more. | Shall I remind you? | I can't follow up on that.
    I'll explain: the cache was cold. | I won't remind you again. | I can remind you if you like.
    If you want, I'll check it. | I'll check it, if you like. | Send me the log and I'll take a look.
    I'll keep that in mind. | I'll be here. | Sam will get back to you. | I'll need the file name.
    He wrote "I'll let you know". | It depends on it. | Let me check: it is at three.
    I can't promise I'll remember | I'll just say it is slow. | Will you let me know? | I'll call you Sam
    I'll stop asking. | 我现在没有查到 | 我将服务重启了
    需要我提醒你吗 | 我无法跟进这件事 | 我不会再提醒你了 | 如果需要，我会提醒你 | 张三稍后会回复你
    我来解释一下：缓存失效了 | 我会说中文 | 提醒你一下，明天有会 | 我昨天下午提醒过你 | 完成后告诉我
    我可以稍后提醒你 | 系统会在完成后通知你 | 你告诉我时间，我会提醒你 | 我建议你去查一下 | 我查了一下，是三点`),
)('no promise: %s', (text) => expect(promisesToReturn(text)).toBe(false));

test('code and quoted lines are not the speaker’s words', () => {
  expect(promisesToReturn("> I'll fix it\n```\nhello\nI'll fix it\n```")).toBe(false);
  expect(promisesToReturn("```\nerror\n```\nI'll fix it")).toBe(true);
});
