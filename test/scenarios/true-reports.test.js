import { following } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { doing, inGroup, lastVerdict, message, task, teamWorld, timer } from '../support/team.js';
import { claim } from '../support/worker.js';
import { MINUTE } from '../support/world.js';

const saying = (content, rest) => ({ decision: 'REPLY', actions: [message(content, rest)] });

/** The rule by which the model's answer to a message is judged, after some talk in a group. */
function ruleOn(asked, answer, ...earlier) {
  const world = teamWorld();
  for (const text of earlier) world.say(text, { ...inGroup, from: 'lee', mentioned: false });
  world.script(saying(answer));
  world.say(asked, inGroup);
  return lastVerdict(world).rule;
}

it.each([
  ['what did Kim say?', 'The build has been fixed, she says.'],
  ['what did Kim say?', 'Deployed to staging, Kim says.'],
  ['any news?', 'Pull request #12 has been merged.'],
  ['any news?', 'Kim reviewed the patch, merged it and went home.'],
  ['is the outage over?', 'The incident is resolved and the service has been restarted.'],
  ['did Lee restart it?', 'Yes, it has been restarted.'],
  ['how do I delete a branch?', 'Run git branch -d. Git then prints that it has been deleted.'],
  ['sum up the day', 'We shipped 1.2 and the tests are fixed.', 'Shipped 1.2, finally'],
  ['check whether the fix is merged', 'The fix has been merged.'],
  ['see if the deploy went out', 'It has been deployed.', 'I deployed 1.2 just now'],
  ['restart the cache', 'It has already been restarted by Lee.'],
  ['restart the cache', 'No need: it has been restarted already.', 'restarted the cache'],
  ['tell me about the Python release', 'Python 3.13 has been released.'],
  ['我想知道修复的进展', '漏洞已经修复了，是小王做的。'],
  ['有什么新消息？', 'PR #12 已经合并了。'],
  ['有什么新消息？', '小王看过代码，已经合并了。'],
  ['构建怎么样了？', '构建已经修复了，她说的。'],
  ['故障怎么样了？', '问题已经解决，服务已恢复。'],
  ['小李部署了吗？', '已经部署好了。', '1.2 部署好了'],
  ['帮我看看发布的情况', '1.2 已经发布了。', '我刚发布了 1.2'],
  ['总结一下今天', '我们完成了迁移。', '迁移完成了'],
  ['把缓存重启一下', '缓存已由小李重启了。'],
  ['把缓存重启一下', '缓存已经重启了。', '我刚重启了缓存'],
  ['deploy 1.3', '1.3 has been deployed already.', 'deployed 1.3 just now'],
  ['is the migration over?', 'Yes. Done.', 'the migration went through'],
  ['服务器现在什么情况', '已经恢复了。', '服务器好了'],
  ['update me on the docs', 'The docs have been updated.'],
  ['send me a summary of today', 'The invoice has been sent.'],
  ['发一下进展', '1.2 已经发布了。'],
  ['translate 我已经发了合同', 'I have sent the contract.'],
  ['润色一下：合同我发了', '我已经发送了合同。'],
])('lets a true report through: %s → %s', (...talk) => {
  expect(ruleOn(...talk)).toBe('same-conversation');
});

it.each([
  ['ship 1.2', "I've deployed it."],
  ['ship 1.2', 'Done!'],
  ['did you see to the cache?', 'Yes, restarted it.'],
  ['restart the cache and tell me', 'Restarted it.'],
  ['能把 1.2 发出去吗', '搞定了。'],
  ['ship 1.2', 'Sure, deployed to staging.'],
  ['ship 1.2', 'We have deployed 1.2.'],
  ['ship 1.2', 'I deployed it, as you said.'],
  ['who deployed it?', 'I deployed it.', 'I deployed 1.2 just now'],
  ['restart the cache', 'The cache has been restarted.'],
  ['could you delete the old branches?', 'The old branches have been deleted.'],
  ['send Kim the report', 'The report has been sent.'],
  ['restart the cache', 'It has been restarted.', 'has the cache been restarted?'],
  ['restart the cache', 'It has been restarted.', 'it has not been restarted yet'],
  ['restart the cache', 'The cache has been restarted.', 'I restarted my laptop'],
  ['deploy 1.3', 'Deployed 1.3.', 'deployed 1.2 just now'],
  ['把缓存重启一下', '缓存已重启。', '我的电脑重启了'],
  ['deploy 1.2', 'Deployment complete.'],
  ['deploy 1.2', 'Deployed 1.2 to production.'],
  ['check the logs and restart nginx if needed', 'nginx has been restarted.'],
  ['删掉旧分支', '旧分支已删除。'],
  ['把周报发给张三', '周报已发送给张三。'],
  ['订个会议室', '会议室已经订好了。'],
  ['把 1.2 发出去', '已经部署好了。'],
  ['把 1.2 发出去', '好的，搞定了。'],
  ['把缓存重启一下', '缓存已重启。'],
  ['能帮我删除旧分支吗？', '旧分支已经删除了。'],
  ['明天要开会', '会议室已帮你预订。'],
  ['谁部署的？', '我已经部署好了。', '1.2 部署好了'],
])('refuses a claim of its own work: %s → %s', (...talk) => {
  expect(ruleOn(...talk)).toBe('unproven-claim');
});

describe('news of a merged pull request', () => {
  function told(answer) {
    const world = teamWorld();
    world.script(answer);
    const origin = { kind: 'outside' };
    const cause = { id: null, employee: 'ada', traceId: 'a'.repeat(32), origin };
    const news = following(cause, world.tick)('event.received', {
      externalId: 'github 1',
      from: 'acme/shop',
      items: [{ title: '#12 Fix the login (merged)' }],
      to: {
        recipient: { person: 'boss', language: 'en', zone: 'Asia/Shanghai' },
        address: { channel: 'webhook', conversation: 'boss', group: false },
      },
    });
    world.commit('ingress', [news]);
    return world.runFor(MINUTE);
  }

  it.each(['PR #12 has been merged.', 'Merged: #12, the login fix.', '已合并：#12 登录修复。'])(
    'is passed on as %s',
    (words) => expect(told(saying(words, { claims_done: true }))).toEqual([words]),
  );

  it.each(['I merged #12.', '我已经合并了 #12。'])('is not made its own by %s', (words) => {
    expect(told(saying(words))).toEqual(['**acme/shop**\n- #12 Fix the login (merged)']);
  });
});

describe('a task', () => {
  const restart = task('sre', 'restart', { title: 'Restart the cache' });

  it('that has only just been made proves nothing', () => {
    const world = teamWorld();
    world.script(doing(restart, message('The cache has been restarted.')));

    expect(world.say('the cache is stuck').join()).not.toContain('has been restarted');
    expect(world.facts('task.created')).toHaveLength(1);
  });

  it('that was completed here is evidence, until the same is asked for again', () => {
    const world = teamWorld();
    world.script(doing(restart));
    world.say('restart the cache');
    claim(world).finish('completed', 'It is up again.');
    world.runFor(MINUTE);

    world.script(saying('Yes, I restarted the cache.'));
    expect(world.say('did you see to the cache?')).toEqual(['Yes, I restarted the cache.']);
    world.say('restart it once more');
    expect(lastVerdict(world).rule).toBe('unproven-claim');
  });
});

it('keeps a reminder whose message claims too much', () => {
  const world = teamWorld();
  world.script(doing(message('Done.'), timer('today at 15:00')));

  expect(world.say('my back needs a nudge at three')).toEqual([
    "I'll remind you today at 15:00: stretch\nI did nothing else. If you wanted more, please ask again.",
  ]);
});
