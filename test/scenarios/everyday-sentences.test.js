import { describe, expect, it } from 'vitest';
import { inGroup, teamWorld } from '../support/team.js';

/** Model-labelled. Each is said at 10:00 on Monday 4 January 2027 in Shanghai, after `setUp`. */
function after(setUp, text, place) {
  const world = teamWorld({ model: undefined });
  for (const line of setUp) world.say(line);
  const before = world.facts('decision.made').length;
  const reply = world.say(text, place).join('\n');
  const actions = world
    .facts('decision.made')
    .slice(before)
    .flatMap(({ actions }) => actions);
  return { reply, actions: actions.filter(({ type }) => type !== 'SEND_MESSAGE') };
}
const list = (text) =>
  text
    .trim()
    .split(/[|\n]/)
    .map((item) => item.trim());
const shown = (instant) =>
  new Date(Date.parse(instant) + 8 * 3_600_000).toISOString().slice(8, 16).replace('T', ' ');
const rows = (table) =>
  Object.entries(table).flatMap(([wanted, texts]) => list(texts).map((text) => [text, wanted]));
const daily = (text) => [
  /\p{sc=Han}/u.test(text) ? '每天早上九点提醒我跑步' : 'remind me every day at 9am to run',
];

describe('one occurrence', () => {
  it.each(
    rows({
      '05 09:00 to 05 10:00': `move tomorrow's to 10 | move tomorrow's run to 10am | make tomorrow's 10
        move it to 10 just this once | move it to 10, just this once | just this once, move it to 10
        this time make it 10 | make it 10 tomorrow only | just for tomorrow, move the run reminder to 10
        push tomorrow's back an hour | move the next one to 10 | move the run reminder to 10 tomorrow
        can you move tomorrow's to 10 and leave the rest | tomorrow only: 10am | change tomorrow's reminder to 10
        这次改到十点 | 明天的改到十点 | 把明天的跑步提醒改到10点 | 改到十点，就这一次 | 只把明天的改成十点
        明天那次推迟一小时 | 下次改到十点 | 明天改到十点，其他不变 | 这次推迟一个小时吧`,
      '08 09:00 to 08 07:30': "move Friday's to 7:30 | 这周五的改到七点半",
      '05 09:00': `skip tomorrow | skip tomorrow's | skip the next one | skip it | skip this one | cancel tomorrow's
        skip tomorrow's run | don't remind me to run tomorrow | skip it this time
        跳过明天 | 明天的不用了 | 这次跳过 | 跳过这次 | 跳过下一次 | 取消明天的跑步提醒 | 这次不用提醒了 | 明天先不用提醒`,
      '08 09:00': "skip Friday | skip Friday's | 跳过周五 | 周五那次跳过",
      '05 09:00, 08 09:00': 'skip tomorrow and Friday',
    }),
  )('%s', (text, wanted) => {
    const [{ change, exceptions = [] } = {}, ...others] = after(daily(text), text).actions;
    const changes = exceptions.map(({ from, movedTo }) =>
      [from, movedTo].filter(Boolean).map(shown).join(' to '),
    );
    expect([changes.join(', '), change, others]).toEqual([wanted, undefined, []]);
  });
});

describe('new words', () => {
  it.each(
    rows({
      'call Bob': `rename it to call Bob | change the text to call Bob | change it to "call Bob" | make it say call Bob
        it should say "call Bob" instead | change the Sam reminder to say call Bob | change it to call Bob instead
        please update the wording of the 3pm one to: call Bob | reword the Sam one as call Bob`,
      'buy milk, eggs and bread': 'rename it to buy milk, eggs and bread',
      给李四打电话: `内容改成给李四打电话 | 把提醒内容改为：给李四打电话 | 改成“给李四打电话” | 改成给李四打电话
        把Sam那个提醒的内容改成给李四打电话 | 把三点那个改成给李四打电话`,
    }),
  )('%s', (text, description) => {
    const { actions } = after(['remind me at 3pm to call Sam'], text);
    expect(actions).toEqual([
      { type: 'UPDATE_COMMITMENT', commitmentId: expect.any(String), description },
    ]);
  });
});

it.each(
  list(`undo | Undo that. | oops, undo | undo the last change | no wait, undo that please | put it back | undo the move
    revert that | change it back | 撤销 | 撤回 | 撤销刚才的修改 | 改回去 | 搞错了，撤销 | 把刚才的操作撤销 | 撤销上一步`),
)('%s undoes', (text) => {
  const { actions } = after(['remind me at 3pm to call Sam', 'move it to 4'], text);
  expect(actions).toMatchObject([{ type: 'UNDO' }]);
});

it.each(
  rows({
    '04 00:00 to 05 00:00': `What is on my plate today? | what's on my plate | what do I have today | today's agenda
      what does my day look like? | morning! what's on for today? | show me my schedule | anything on my calendar today?
      what's waiting for me? | 今天有什么安排 | 我今天都有啥事？ | 看看今天的日程 | 今天要做什么 | 我的日程 | 今天有安排吗`,
    '05 00:00 to 06 00:00': `what's on tomorrow | what does tomorrow look like | how's my day tomorrow? | agenda for tomorrow
      do I have anything tomorrow? | 明天有什么安排？ | 我明天的行程 | 明天有哪些会`,
    '04 00:00 to 11 00:00':
      "what's on my plate this week | what does my week look like | 这周有什么安排 | 本周日程",
    '04 12:00 to 04 18:00': 'what have I got this afternoon | 今天下午有什么安排',
  }),
)('%s shows the agenda', (text, wanted) => {
  expect(after([], text).actions.map(({ from, to }) => `${shown(from)} to ${shown(to)}`)).toEqual([
    wanted,
  ]);
});

it.each(
  rows({
    'America/New_York to 01-10': `I am in New York this week | i'm in new york all week | This week I'm working from NYC
      FYI, I'm in Boston until Sunday | I'm on Eastern time this week | 我这周在纽约 | 这周我在纽约出差 | 我这周都在波士顿`,
    'Europe/London from 01-11 to 01-17':
      "I'll be in London next week | 我下周在伦敦 | 下周我去英国出差",
    'Asia/Tokyo from 01-06 to 01-08': "I'm in Tokyo from Wednesday to Friday | 我周三到周五在东京",
    'Europe/Paris to 01-06': "I'm in Paris for 3 days | 我在巴黎待三天",
    'America/Toronto':
      "I'm in Toronto now | just landed in Toronto | 我现在在多伦多 | 我到多伦多了",
    'home Europe/Berlin': `I've moved to Berlin | set my timezone to Europe/Berlin | my time zone is CET
      把我的时区改成柏林 | 我搬到德国了`,
  }),
)('%s sets the zone', (text, wanted) => {
  const [{ whereabouts: { home, trips: [{ zone, from, to } = {}] } = { trips: [] } } = {}] = after(
    [],
    text,
  ).actions;
  const parts = [
    home && `home ${home}`,
    zone,
    from && `from ${from.slice(5)}`,
    to && `to ${to.slice(5)}`,
  ];
  expect(parts.filter(Boolean).join(' ')).toBe(wanted);
});

it.each(
  rows({
    'send the report': `remind everyone at 3 to send the report | at 3pm remind the team to send the report
      remind us all to send the report at 3 | please remind everybody here at 3pm to send the report`,
    交周报: '下午三点提醒大家交周报 | 提醒所有人三点交周报 | 三点在群里提醒一下大家交周报',
  }),
)('%s is for the group', (text, description) => {
  const dueAt = '2027-01-04T07:00:00.000Z';
  expect(after([], text, inGroup).actions).toMatchObject([{ everyone: true, description, dueAt }]);
});

it.each(
  list(`how do I undo a git commit | don't undo that | can you undo the migration | did you undo it? | 怎么撤销提交 | 别撤销
    Sam is in New York this week | I was in New York last week | am I in New York this week? | I'm not in New York this week
    I might be in London next week | if I'm in Tokyo next week | I'm in a meeting | I'm in trouble | I'm in reading
    the New York office is closed this week | I love New York | I'm in New York's channel | I'm back | I'm in the US this week
    张三这周在纽约 | 我上周在纽约 | 我不在纽约 | 我在开会 | 我在纽约的同事请假了 | 我可能下周在伦敦 | 我朋友在纽约 | 他说我在纽约
    what's on Sam's plate today | what was on my plate yesterday | what's on the menu today | 张三今天有什么安排 | 昨天有什么安排
    don't skip tomorrow | I'm off on Friday, skip it | skip-level meeting is tomorrow | did you skip tomorrow's? | I skipped breakfast | skip the intro | 别跳过明天 | 我跳过了早饭
    rename the branch to main | don't rename it to call Bob | 我把标题改成周报了 | just this once
    did you remind everyone at 3? | everyone should run at 3 | 你提醒大家了吗 | move tomorrow's to 10 if it rains`),
)('%s does nothing', (text) => {
  expect(after(daily(text), text).actions).toEqual([]);
});

it('takes "till" for a noun after an article, and for a cut-off limit without one', () => {
  const setBy = (text) => after([], `every day at 5:30pm remind me to ${text}`).reply;
  expect(setBy('lock the till')).toMatch(/^I'll remind you.*: lock the till/s);
  expect(setBy('count our till')).toMatch(/^I'll remind you.*: count our till/s);
  expect(setBy('lock up till')).toMatch(/^I didn't understand/);
});
