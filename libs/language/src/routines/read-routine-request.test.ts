import { describeSchedule } from '@onduty/time';
import { describe, expect, test } from 'vitest';
import { readRoutineRequest } from './read-routine-request.js';

/** An instant in Shanghai in January 2027. The 5th is a Tuesday. */
const at = (time: string) => Date.parse(`2027-01-${time.replace(' ', 'T')}+08:00`);
const context = { now: at('05 10:00'), zone: 'Asia/Shanghai', employeeName: 'Ada' };
const read = (text: string, more = {}) => readRoutineRequest(text, { ...context, ...more });

describe('a brief', () => {
  test.each([
    ['每天早上9点告诉我各任务的进度', 'every day at 09:00', 'tasks', '告诉我各任务的进度'],
    ['可以每天9点发日报吗', 'every day at 09:00', 'everything', '发日报'],
    ['每天9点查一下任务进度告诉我', 'every day at 09:00', 'tasks', '查一下任务进度告诉我'],
    ['每个工作日9点发日报', 'every workday at 09:00', 'everything', '发日报'],
    ['以后每周五下午5点给我发一份周报吧', 'every Friday at 17:00', 'everything', '给我发一份周报'],
    ['Ada，麻烦每晚8点汇报一下今天的花费', 'every day at 20:00', 'spend', '汇报一下今天的花费'],
    ['每天8点把明天的待办发给我', 'every day at 08:00', 'commitments', '把明天的待办发给我'],
    ['从明天开始每天9点发早报', 'every day at 09:00', 'everything', '发早报'],
    ['每天9点给我推送AI新闻', 'every day at 09:00', 'other', '给我推送AI新闻'],
    ['每隔两小时同步一下任务状态', 'every 2 hours', 'tasks', '同步一下任务状态'],
    [
      '每天9点看一下 acme/api 有什么新 PR',
      'every day at 09:00',
      'other',
      '看一下 acme/api 有什么新 PR',
    ],
    [
      'brief me on this repo every weekday at 8',
      'every weekday at 08:00',
      'other',
      'brief me on this repo',
    ],
    ['Brief me every morning, please', 'every day at 09:00', 'everything', 'Brief me'],
    [
      'send me a daily summary at 6pm',
      'every day at 18:00',
      'everything',
      'send me a daily summary',
    ],
    [
      'send me the morning brief every day at 7',
      'every day at 07:00',
      'everything',
      'send me the morning brief',
    ],
    [
      "every day at 8, tell me what's due tomorrow",
      'every day at 08:00',
      'commitments',
      "tell me what's due tomorrow",
    ],
    [
      'Can you report on your spend every Monday?',
      'every Monday at 09:00',
      'spend',
      'report on your spend',
    ],
    [
      'update me on tasks and costs on Fridays at 4',
      'every Friday at 16:00',
      'everything',
      'update me on tasks and costs',
    ],
  ])('%s', (text, when, about, words) => {
    const request = read(text);
    expect(request).toMatchObject({ kind: 'create', about, words });
    const schedule = request?.kind === 'create' ? request.schedule : expect.unreachable();
    expect(describeSchedule(schedule, { ...context, language: 'en' })).toBe(when);
  });

  test.each([
    ['每天9点告诉我阿里云的费用', 'other'],
    ['每天9点告诉我小王的任务进度', 'other'],
    ['send me the AWS costs every day at 9', 'other'],
    ['send me the overdue tasks in Jira every Monday', 'other'],
    ['每天18点跟我说一下今天花了多少钱', 'spend'],
    ['每周一9点告诉我本周的任务', 'tasks'],
    ['每天9点给我发一下任务列表', 'tasks'],
    ['tell me every day at 6pm how much you spent', 'spend'],
    ['每天9点告诉我有哪些任务还没完成', 'tasks'],
    ['每天9点汇报一下你手上所有任务的最新进展', 'tasks'],
    ['每天9点把任务、待办和花费发给我', 'everything'],
    ['every day at 9 tell me how my open tasks are going', 'tasks'],
    ["send me a summary of today's token usage every evening", 'spend'],
    ['brief me on acme/api and my tasks every day at 9', 'tasks'],
    ['brief me on the tasks in acme/api every day at 9', 'other'],
  ])('%s is about %s', (text, about) => expect(read(text)).toMatchObject({ about }));

  test('its places are kept as typed, and a date in a link is no time', () => {
    const url = 'https://example.com/2027-03-01/Feed.xml?at=10:30';
    expect(read(`每天9点总结一下${url}，还有 Acme/API 的 issues/PRs`)).toMatchObject({
      language: 'zh',
      schedule: { times: ['09:00'] },
      urls: [url],
      repos: ['Acme/API'],
      refersBack: false,
    });
  });

  test('it may start on a make-up day', () => {
    const calendar = { off: [], on: ['2027-01-09'] };
    expect(read('每个工作日9点发日报', { now: at('08 10:00'), calendar })).toMatchObject({
      schedule: { start: new Date(at('09 09:00')).toISOString() },
    });
  });
});

test.each([
  [
    'keep an eye on new issues in acme/api',
    { repos: ['acme/api'], parts: ['issues'], language: 'en' },
  ],
  ['Keep an eye on new issues in this repo.', { refersBack: 'repo', parts: ['issues'] }],
  ['盯一下这个仓库的新 issue', { refersBack: 'repo', parts: ['issues'], language: 'zh' }],
  ['帮我关注 vercel/next.js 的 PR', { repos: ['vercel/next.js'], parts: ['pulls'] }],
  ['acme/api 有新 issue 就提醒我', { repos: ['acme/api'], parts: ['issues'] }],
  ['每10分钟检查一下 https://example.com/status', { everyMs: 600_000 }],
  ['这个仓库帮我盯一下', { refersBack: 'repo' }],
  ['watch acme/api', { repos: ['acme/api'] }],
  ['watch https://example.com/jobs for changes', { urls: ['https://example.com/jobs'] }],
  ['monitor the status page (https://example.com/up).', { urls: ['https://example.com/up'] }],
  ['let me know when a build fails in acme/api', { parts: ['runs'] }],
  ['check acme/api for new PRs every 30 minutes', { everyMs: 1_800_000, parts: ['pulls'] }],
])('a watch: %s', (text, expected) =>
  expect(read(text)).toMatchObject({ kind: 'watch', ...expected }),
);

test('a watch of two kinds is not narrowed to one', () => {
  expect(read('monitor issues and PRs in acme/api')).toEqual({
    kind: 'watch',
    language: 'en',
    urls: [],
    repos: ['acme/api'],
    refersBack: false,
    parts: ['issues', 'pulls'],
    words: 'monitor issues and PRs in acme/api',
  });
});

test.each([
  'list my routines',
  'What routines do you have?',
  'what are you watching',
  '列出我的定时任务',
  '我有哪些定时任务？',
  '你在盯什么',
])('a list: %s', (text) => expect(read(text)?.kind).toBe('list'));

test.each([
  ['pause the morning brief', 'pause', 'morning brief'],
  ['pause the routine', 'pause', ''],
  ['stop sending me the daily digest', 'pause', 'daily digest'],
  ['先暂停一下早报', 'pause', '早报'],
  ['别再发日报了', 'pause', '日报'],
  ['把早报停了吧', 'pause', '早报'],
  ['resume routine Standup', 'resume', 'Standup'],
  ['turn the weekly report back on', 'resume', 'weekly report'],
  ['恢复早报', 'resume', '早报'],
  ['run the morning brief now', 'run', 'morning brief'],
  ['现在跑一下早报', 'run', '早报'],
  ['试运行 morning', 'dry_run', 'morning'],
  ['dry-run the morning brief', 'dry_run', 'morning brief'],
  ['show the history of the morning brief', 'history', 'morning brief'],
  ['看看早报的运行记录', 'history', '早报'],
  ['delete the standup routine', 'delete', 'standup'],
  ['删掉周报', 'delete', '周报'],
  ['stop watching Acme/API', 'delete', 'Acme/API'],
  ['stop watching', 'delete', ''],
  ['别盯这个仓库了', 'delete', '这个仓库'],
])('%s', (text, kind, name) => expect(read(text)).toMatchObject({ kind, name }));

test('a bare name counts once it is known', () => {
  expect(read('pause Standup')).toBeUndefined();
  expect(read('pause Standup', { names: ['standup'] })).toMatchObject({ name: 'Standup' });
  expect(read('dry run migration', { names: ['standup'] })).toBeUndefined();
});

test.each([
  '每天9点提醒我发日报',
  '每天9点告诉我该发日报了',
  '每天下午6点告诉我更新任务进度',
  '每天9点叫我看早报',
  '每周五告诉我周报要交了',
  '每天9点发消息让我写日报',
  'tell me every Friday at 9 the report is due',
  '每天盯着我写这个项目的日报',
  '取消发日报的提醒',
  '不用提醒我发日报',
  '明天9点告诉我任务进度',
  'remind me every day at 9 to check the tasks',
  'tell me every day at 9 to send the report',
  'every Friday remind Sam to send the weekly report',
  'send me a reminder every day at 9 about the report',
  'ping me every day at 9 about new issues in acme/api',
  'cancel the morning brief reminder',
  'list my reminders',
])('a reminder is left alone: %s', (text) => expect(read(text)).toBeUndefined());

test.each([
  'run the tests in acme/api',
  'dry run the migration on staging',
  'summarize acme/api',
  'keep an eye on acme/api and fix any failing builds',
  'send the weekly report to Sam every Friday',
  '每天9点发日报给老板',
  '跑一下单元测试',
  '盯着 acme/api，CI 挂了就重跑',
  'I send a report every day at 9',
  'watch this https://example.com/cats',
  'keep an eye on the oven',
  'stop watching TV',
  '我每天9点发日报',
  '每天都要发日报吗',
  '每天9点发日报吗？',
  '继续写周报',
  '今天的早报不错',
  '关注了 acme/api',
  'ok',
  '',
])('so is a task or chatter: %s', (text) => expect(read(text)).toBeUndefined());

describe('a watch with a length and no interval', () => {
  test.each([
    ['keep an eye on acme/shop for 3 days', '08 10:00'],
    ['watch acme/shop for new issues for the next three days', '08 10:00'],
    ['for a week, keep an eye on https://example.com/feed.xml', '12 10:00'],
    ['keep an eye on acme/shop for 2 hours', '05 12:00'],
    ['盯一下 acme/shop 的新issue，持续3天', '08 10:00'],
    ['接下来三天盯一下 acme/shop 的新issue', '08 10:00'],
    ['盯一下 acme/shop 两周', '19 10:00'],
  ])('%s ends %s', (text, end) => {
    expect(read(text)).toMatchObject({ kind: 'watch', until: new Date(at(end)).toISOString() });
    expect(read(text)).not.toHaveProperty('everyMs');
  });

  test.each([
    'watch acme/shop for issues open for 3 days',
    'keep an eye on acme/shop and tell me if CI is red for 2 hours',
  ])('%s has no end', (text) => {
    expect(read(text)).toMatchObject({ kind: 'watch' });
    expect(read(text)).not.toHaveProperty('until');
  });
});
