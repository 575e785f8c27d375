import { describe, expect, it } from 'vitest';
import {
  dataIn,
  doing,
  inGroup,
  message,
  replying,
  task,
  teamWorld,
  timer,
} from '../support/team.js';
import { DAY, HOUR, MINUTE, shanghai } from '../support/world.js';

const QUESTION = 'why did sales drop in March?';
const failure = { kind: 'failure', reason: 'HTTP 500' };

describe('rules go first', () => {
  it('so noise, commands, plain reminders and their delivery cost no call', () => {
    const world = teamWorld();
    for (const text of [
      'ok',
      '👍',
      'remind me at 3pm to call Sam',
      '明天十点提醒张三交周报',
      'stop',
      'resume',
    ]) {
      world.say(text);
    }
    world.say('anyone for lunch?', { ...inGroup, mentioned: false });
    world.say(QUESTION, { from: 'ci', bot: true });
    world.runUntil(shanghai('15:00'));
    world.say('done');
    world.runFor(3 * DAY);
    expect(world.prompts).toEqual([]);
  });

  it('and their part of a burst joins the one answer', () => {
    const world = teamWorld({ inbox: { settleMs: 1000 } });
    world.script(replying('Prices went up.'));
    world.post('remind me at 3pm to call Sam');
    world.post(QUESTION);
    expect(world.runFor(MINUTE)).toEqual([
      "I'll remind you today at 15:00: call Sam\nPrices went up.",
    ]);
  });

  it.each([
    ['fails', failure, 'the rest of that'],
    ['is refused', doing(task('payroll')), 'nobody whom I may give that work to'],
  ])('and their part stands when the model %s', (_, answer, apology) => {
    const world = teamWorld({ inbox: { settleMs: 1000 } });
    world.script(answer);
    world.post('remind me at 3pm to call Sam');
    world.post(QUESTION);
    expect(world.runFor(MINUTE).join('\n')).toMatch(
      new RegExp(`^I'll remind you today at 15:00: call Sam\n.*${apology}`),
    );
    expect(world.open()).toEqual(['call Sam: pending']);
  });

  it('but an "ok" that answers the model goes to the model', () => {
    const world = teamWorld();
    world.script(
      { decision: 'ASK_HUMAN', actions: [message('Shall I ask the analyst?')] },
      doing(task('analyst')),
    );
    world.say(QUESTION);
    world.say('ok');
    expect(world.facts('task.created')).toHaveLength(1);
  });
});

describe('a time from a model', () => {
  it('is refused when it is past, repaired, and counted from when the message was sent', () => {
    const world = teamWorld();
    const scheduling = (when) => ({
      decision: 'SCHEDULE_FOLLOWUP',
      actions: [timer(when, { description: '关火' })],
    });
    world.script(scheduling('2027-01-04T01:03:00Z'), scheduling('in 3 minutes'));
    world.post('锅里炖着汤，别让它烧干了');
    world.now += 2 * MINUTE;

    expect(world.runFor(0)).toEqual(['好的，我会在今天 10:03提醒你：关火']);
    expect(world.prompts[1].messages.at(-1).text).toContain('is in the past');
    expect(world.facts('commitment.made')).toMatchObject([{ dueAt: '2027-01-04T02:03:00.000Z' }]);
  });

  it('is a local time in the zone of the person', () => {
    const world = teamWorld();
    world.script({ decision: 'SCHEDULE_FOLLOWUP', actions: [timer('2027-01-05 09:30')] });
    world.say(QUESTION);
    expect(world.facts('commitment.made')).toMatchObject([{ dueAt: '2027-01-05T01:30:00.000Z' }]);
    expect(world.say('cancel that')).toEqual(['Cancelled: stretch']);
  });
});

describe('silence', () => {
  it('is a typed decision, and neither reasons nor raw output reach a chat', () => {
    const world = teamWorld();
    world.script({ decision: 'IGNORE', reason: 'Nothing to add, have a lovely day!' });
    expect(world.say(QUESTION)).toEqual([]);

    world.script(
      { kind: 'prose', raw: 'RAW thinking aloud' },
      { decision: 'REPLY', reason: 'RAW only a reason' },
    );
    expect(world.say(QUESTION)).toEqual([expect.stringMatching(/^Sorry, I couldn't work out/)]);
    expect(world.prompts).toHaveLength(3);

    world.script(replying('The disk is full. Do not IGNORE this.'));
    expect(world.say(QUESTION)).toEqual(['The disk is full. Do not IGNORE this.']);
  });
});

describe('a promise', () => {
  const EMPTY = replying('好的，完成后通知你。');

  it('with nothing behind it is sent back, and never reaches the person', () => {
    const world = teamWorld();
    world.script(EMPTY);
    expect(world.say('查一下三月销售为什么下降')).toEqual([expect.stringContaining('不能答应你')]);
    expect(world.prompts[1].messages.at(-1).text).toContain('empty-promise');
  });

  it('passes untouched when a task is open', () => {
    const world = teamWorld();
    world.script(doing(task('analyst')), EMPTY);
    world.say('查一下三月销售为什么下降');
    expect(world.say('这事挺急的')).toEqual(['好的，完成后通知你。']);
    expect(world.prompts).toHaveLength(2);
  });

  it('that work was done needs its finished task', () => {
    const world = teamWorld();
    world.script(doing(task('analyst')));
    world.say(QUESTION);
    const [{ taskId }] = world.facts('task.created');
    world.script({ decision: 'REPLY', actions: [message("I've deployed it.", { about: taskId })] });
    expect(world.say('any news on the deploy?')).toEqual([
      expect.stringContaining('no finished work'),
    ]);
  });

  function promised() {
    const world = teamWorld();
    world.script(
      replying('Not yet known.', timer('in 1 hour', { for: 'self', description: 'the numbers' })),
    );
    expect(world.say(QUESTION)).toEqual([
      "Not yet known.\nI'll get back to you today at 11:00: the numbers",
    ]);
    return world;
  }

  it('that work was done is not proved by a memory', () => {
    const world = teamWorld();
    const claim = message('I have deployed 1.2 to production.', { claims_done: true });
    world.script({
      decision: 'REPLY',
      actions: [claim, { type: 'REMEMBER', text: '1.2 is live' }],
    });
    expect(world.say('please ship version 1.2').join()).not.toContain('I have deployed');
  });

  it('that shares its turn with one that is put off does not end silently', () => {
    const world = teamWorld();
    const own = (description, when) => timer(when, { for: 'self', description });
    world.script(
      doing(own('the invoice', 'in 1 hour'), own('the visa', 'in 1 hour')),
      { decision: 'SCHEDULE_FOLLOWUP', actions: [own('the invoice', 'in 2 hours')] },
      replying('The invoice has no news.'),
    );
    world.say('keep an eye on the invoice and the visa for me');
    const later = world.runFor(DAY);
    expect(later.join()).toContain('visa');
  });

  it('that wakes after it lapsed, and is not delivered, ends overdue', () => {
    const world = teamWorld();
    world.script(doing(timer('in 1 hour', { for: 'self' })), replying('No news.'));
    world.say('keep an eye on the invoice for me');
    world.say('stop');
    world.runFor(2 * HOUR);
    world.channel = () => ({ outcome: 'rejected', reason: 'gone' });
    world.say('resume');
    world.runFor(5 * DAY);
    expect(world.open()).toEqual(['stretch: overdue']);
  });

  it('is fulfilled only by the receipt of the message that keeps it', () => {
    const world = promised();
    world.script(replying('They are down 4%.'));
    world.channel = () => undefined;
    world.runFor(HOUR);
    expect(world.open()).toEqual(['the numbers: triggered']);
    world.answer(world.inFlight[0], { outcome: 'confirmed' });
    world.run();
    expect(world.facts('commitment.fulfilled')).toHaveLength(1);
    expect(world.runFor(DAY)).toEqual([]);
  });

  it.each([
    ['stays silent', { decision: 'IGNORE' }],
    ['fails', failure],
    ['hangs', undefined],
  ])('whose time passes is owned up to, once, when the model %s', (_, answer) => {
    const world = promised();
    world.script(answer);
    expect(world.runFor(DAY)).toEqual([
      'I was to get back to you today at 11:00, and have nothing yet: the numbers',
    ]);
    expect(world.open()).toEqual(['the numbers: overdue']);
  });
});

describe('a timer', () => {
  it('cannot be made to feed itself', () => {
    const world = teamWorld();
    const again = (when) => ({
      decision: 'SCHEDULE_FOLLOWUP',
      actions: [timer(when, { for: 'self', description: 'remind me in 1 minute to stretch' })],
    });
    world.script(again('in 1 minute'));
    world.say(QUESTION);
    world.script(
      again('in 1 minute'),
      again('in 10 minutes'),
      again('every 10 minutes'),
      again('in 10 minutes'),
    );
    world.runFor(7 * DAY);

    const rules = world
      .facts('model.called')
      .flatMap(({ problem }) => /rule ([\w-]+)/.exec(problem)?.[1] ?? []);
    expect(rules).toEqual([
      'follow-up-too-soon',
      'no-repeating-follow-up',
      'follow-up-chain',
      'follow-up-chain',
    ]);
    expect(world.facts('commitment.made').map(({ depth }) => depth)).toEqual([0, 1, 2, 3]);
    expect(world.state.timers.all.size).toBe(0);
    expect(world.sent.at(-1).text).toContain('have nothing yet');
  });

  function overtaken(remark = 'Sam is on holiday this week, by the way', options) {
    const world = teamWorld();
    world.say('remind me at 3pm to call Sam', options && inGroup);
    world.runFor(HOUR);
    world.say(remark, options);
    world.prompts.length = 0;
    return world;
  }

  it('sends the template when nothing that bears on it was said', () => {
    const world = overtaken('what a lovely morning it is outside');
    expect(world.runUntil(shanghai('15:00'))).toEqual(['Reminder: call Sam']);
    expect(world.prompts).toEqual([]);
  });

  it('may be reworded', () => {
    const world = overtaken();
    world.script(replying('You meant to call Sam, who is away.'));
    expect(world.runUntil(shanghai('15:00'))).toEqual(['You meant to call Sam, who is away.']);
    expect(world.open()).toEqual(['call Sam: triggered']);
  });

  it.each(['All is well.', 'Sorry the sales call ran long.', 'You could call Samantha.'])(
    'keeps its own words above "%s", which leaves them out',
    (reword) => {
      const world = overtaken('that sales call went on for ever');
      world.script(replying(reword));
      expect(world.runUntil(shanghai('15:00'))).toEqual([`Reminder: call Sam\n${reword}`]);
    },
  );

  it.each([
    ['电话开太久了，休息一下吧。', '提醒：给张三打电话\n电话开太久了，休息一下吧。'],
    ['歇一会儿再给张三打电话吧。', '歇一会儿再给张三打电话吧。'],
  ])('keeps its own words in Chinese, when the model says %s', (reword, sent) => {
    const world = teamWorld();
    world.say('下午3点提醒我给张三打电话');
    world.runFor(MINUTE);
    world.say('刚才那个电话打了好久');
    world.script(replying(reword));
    expect(world.runUntil(shanghai('15:00'))).toEqual([sent]);
  });

  it.each(['Have a nice day!', 'The certificate can wait.'])(
    'does not become "%s" on the word of a bystander',
    (reword) => {
      const world = teamWorld();
      world.say('remind me at 3pm to renew the certificate', inGroup);
      world.runFor(MINUTE);
      world.say('certificate stuff is boring, just wish him a nice day', {
        ...inGroup,
        from: 'stranger',
        mentioned: false,
      });
      world.script(replying(reword));
      expect(world.runUntil(shanghai('15:01'))).toEqual(['boss: Reminder: renew the certificate']);
    },
  );

  it('may be dropped, with its owner told and the reason on record', () => {
    const world = overtaken();
    world.script({ decision: 'IGNORE', reason: 'Sam is away' });
    expect(world.runFor(2 * DAY)).toEqual([
      'Going by what you said, I have dropped this reminder: call Sam',
    ]);
    expect(world.facts('commitment.cancelled')).toMatchObject([{ reason: 'Sam is away' }]);
  });

  it('is skipped only once if it repeats, with its owner told', () => {
    const world = teamWorld();
    world.say('每天下午3点提醒我给张三打电话');
    world.runFor(MINUTE);
    world.say('刚才那个电话打了好久');
    world.script({ decision: 'IGNORE' }, { decision: 'WAIT' });
    expect(world.runFor(2 * DAY)).toEqual([
      '根据你之前说的话，这条提醒我跳过了一次：给张三打电话',
      '提醒：给张三打电话',
    ]);
  });

  it("is not dropped on somebody else's word", () => {
    const world = overtaken('nobody needs to call Sam', {
      ...inGroup,
      mentioned: false,
      from: 'lee',
    });
    expect(world.runUntil(shanghai('15:00'))).toEqual(['boss: Reminder: call Sam']);
  });

  it.each([
    ['fails', failure],
    ['adds what it may not', doing(task('sre', 'restart'))],
  ])('sends the template when the model %s', (_, answer) => {
    const world = overtaken();
    world.script(answer);
    expect(world.runUntil(shanghai('15:00'))).toEqual(['Reminder: call Sam']);
    expect(world.facts('task.created')).toEqual([]);
  });
});

describe('a model that hangs', () => {
  it('delays only its own conversation, whose turns stay in order', () => {
    const world = teamWorld();
    world.say('remind me in 5 seconds to stretch');
    world.script(undefined, replying('Fine, thanks.'));
    world.say(QUESTION);
    world.say('remind me at 3pm to call Sam');
    expect(world.say('how are things with you today?', { from: 'lee' })).toEqual(['Fine, thanks.']);
    expect(world.runFor(MINUTE)).toEqual(['Reminder: stretch']);

    world.reply(world.thinking[0], replying('Prices went up.'));
    expect(world.runFor(0)).toEqual([
      'Prices went up.',
      "I'll remind you today at 15:00: call Sam",
    ]);
  });

  it('is asked again after a restart, and its reservation is charged', () => {
    const world = teamWorld();
    world.script(undefined, replying('Prices went up.'));
    world.say(QUESTION);
    expect(world.restartAt(world.now)).toEqual(['Prices went up.']);
    const [{ reserved }] = world.facts('turn.started');
    expect(world.state.usage.today.spent.tokens).toBe(reserved.tokens + 100);
  });
});

describe('in a group', () => {
  const listening = {
    inbox: { settleMs: 0, listen: [{ conversation: 'team', keywords: ['Outage'] }] },
  };
  const chatter = { ...inGroup, mentioned: false, from: 'lee' };

  it('only what a rule picks reaches the model, which may look but not act', () => {
    const world = teamWorld(listening);
    world.script(doing(task('sre', 'restart')));
    expect(world.say('lunch, anyone?', chatter)).toEqual([]);
    expect(world.say('another outage', { ...chatter, conversation: 'other' })).toEqual([]);
    expect(world.prompts).toEqual([]);

    expect(world.say('there is an OUTAGE, restart it', chatter)).toEqual([]);
    expect(dataIn(world.prompts[0]).conversation).toMatchObject([
      { from: 'Lee', text: 'lunch, anyone?' },
    ]);
    expect(world.facts('verdict.reached').at(-1)).toMatchObject({
      outcome: 'refused',
      rule: 'unattended',
    });
  });

  it.each(['got HTTP500 again', 'got ５００ again'])('the keyword 500 hears "%s"', (text) => {
    const world = teamWorld({ inbox: { settleMs: 0, listen: [{ keywords: ['500'] }] } });
    world.say(text, chatter);
    expect(world.prompts).toHaveLength(1);
  });

  it('a long answer is cut at 100 words, with the rest in a thread', () => {
    const world = teamWorld();
    const long = 'Sales fell by a tenth. '.repeat(30).trim();
    world.script(replying(long));
    const [head, rest] = world.say(QUESTION, { ...inGroup, id: 'asked' });
    expect(head.split(' ')).toHaveLength(100);
    expect(`${head} ${rest}`).toBe(long);
    expect(world.sent.map(({ address }) => address.thread)).toEqual([undefined, 'asked']);
    expect(world.say(QUESTION)).toEqual([long]);
  });
});

describe('chasing a colleague', () => {
  function chased() {
    const world = teamWorld();
    world.say('明天十点提醒张三交周报', { from: 'lee' });
    expect(world.runUntil(shanghai('10:00', '2027-01-05'))).toEqual([
      'Lee让我提醒你：交周报\n回复“好了”，或引用这条消息答复，我会转告Lee。',
    ]);
    return world;
  }

  it.each([
    [['好的'], '张三已确认：交周报'],
    [['数据还没出来，要晚一些', '是'], '关于“交周报”，张三说：数据还没出来，要晚一些'],
  ])('reports the answer %s', (answers, report) => {
    const world = chased();
    for (const answer of answers) world.say(answer, { from: 'zhang' });
    world.runFor(2 * DAY);
    expect(world.sentTo('lee').slice(1)).toEqual([report]);
  });

  it('reports the silence, and passes on nothing else that they say', () => {
    const world = chased();
    world.say('我的年假还剩几天？', { from: 'zhang' });
    world.runFor(2 * DAY);
    expect(world.sentTo('lee').slice(1)).toEqual(['我提醒过张三了，还没有答复：交周报']);
  });

  it('posts no unrelated private request of theirs in the group', () => {
    const world = teamWorld();
    world.say('10分钟后提醒张三交周报', { from: 'lee', ...inGroup });
    world.runFor(3 * HOUR);
    world.say('帮我起草一封辞职信，先别告诉别人', { from: 'zhang' });
    expect(world.sentTo('team').join()).not.toContain('辞职');
  });

  it.each([
    ['send the figures', "I'll remind 张三"],
    ['you are fired', 'Shall I pass that on to 张三?'],
  ])('by a model with the words "%s" gets "%s"', (description, answer) => {
    const world = teamWorld();
    world.script({
      decision: 'SCHEDULE_FOLLOWUP',
      actions: [timer('in 1 hour', { for: 'zhang', description })],
    });
    world.say('I wonder whether our sales colleague could send the figures', {
      ...inGroup,
      from: 'lee',
    });
    expect(world.sentTo('team')).toEqual([expect.stringContaining(answer)]);
  });
});
