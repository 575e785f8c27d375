import { describe, expect, it } from 'vitest';
import { brief, briefs, change, cron, feed, history, routineWorld } from '../support/routines.js';
import { dataIn, doing, inGroup, lastCode, lastVerdict, TEAM } from '../support/team.js';
import { DAY, HOUR, shanghai } from '../support/world.js';

const fromChat = { allow: ['github.com', 'example.com'] };
const lastName = (world) => world.facts('routine.created').at(-1).routine;
const withModel = (routines = {}) => routineWorld(routines, { model: TEAM.model, fromChat });

describe('by rules', () => {
  it('tells a person of their own tasks each morning, and of nobody else’s', () => {
    const { world } = routineWorld({});
    world.say('@analyst 统计上月订单', { from: 'zhang' });
    world.say('@analyst look into salaries', { from: 'lee' });
    expect(world.say('每天早上9点告诉我各任务的进度', { from: 'zhang' })[0]).toContain('已设置');
    world.runUntil(shanghai('09:00'));
    expect(world.sentOf('brief')).toMatchObject([{ address: { conversation: 'zhang' } }]);
    expect(briefs(world)[0]).toContain('统计上月订单');
    expect(briefs(world)[0]).not.toContain('salaries');
  });

  it('has a source read in the language of whoever would hear that it failed', () => {
    const { world, web } = routineWorld({}, { fromChat });
    world.say('盯一下 https://github.com/acme/shop 的新issue', { from: 'zhang' });
    world.say('每天8点汇总 https://example.com/blog.xml', { from: 'zhang' });
    world.say('brief me on https://example.com/news.xml every day at 8');
    world.runUntil(shanghai('08:00'));
    expect(new Set(web.asked.map(({ source, language }) => `${source.kind} ${language}`))).toEqual(
      new Set(['github zh', 'feed zh', 'feed en']),
    );
  });

  it('tells a group only of what was asked for in it', () => {
    const { world } = routineWorld({});
    world.say('remind me at 5pm to see the doctor');
    world.say('remind me at 6pm to ship it', inGroup);
    world.say('brief me on my reminders every day at 9', inGroup);
    world.runUntil(shanghai('09:00'));
    expect(briefs(world)).toEqual([expect.stringContaining('ship it')]);
    expect(briefs(world)[0]).not.toContain('doctor');
  });

  it.each([
    [['see https://github.com/acme/shop', 'brief me on this repo every weekday at 8']],
    [['brief me on this repo every weekday at 8', 'https://github.com/acme/shop']],
  ])('finds "this repo" in %j', (texts) => {
    const { world, web } = routineWorld({}, { fromChat });
    web.open('Checkout fails');
    for (const text of texts) world.say(text);
    world.runUntil(shanghai('08:00'));
    expect(briefs(world)).toEqual([expect.stringContaining('Checkout fails')]);
    expect(web.asked.every(({ isFromChat }) => isFromChat)).toBe(true);
  });

  it.each([
    [['看看https://github.com/acme/shop这个仓库', '盯一下这个仓库的新issue'], 'acme/shop (issues)'],
    [
      [
        'https://github.com/acme/shop/issues/12',
        'https://example.com/doc',
        'keep an eye on this repo',
      ],
      'acme/shop (issues, pulls)',
    ],
    [['keep an eye on new PRs in this repo', 'acme/shop'], 'acme/shop (pulls)'],
    [['https://example.com/doc', 'keep an eye on this page'], 'https://example.com/doc'],
    [['brief me on issues and failed builds in acme/shop every day'], 'acme/shop (issues, runs)'],
    [['watch acme/shop for new releases'], 'https://github.com/acme/shop/releases.atom'],
  ])('says what it will read for %j', (texts, place) => {
    const { world } = routineWorld({}, { fromChat });
    world.sources = () => undefined;
    const [, reads] = texts
      .flatMap((text) => world.say(text))
      .at(-1)
      .split('\n');
    expect(reads.replace(/^It reads: |^读取：/, '')).toBe(place);
  });

  it.each(['pause the morning brief', 'pause the brief', 'stop briefing me', '暂停简报'])(
    'finds a routine of the file in %j',
    (text) => {
      const eye = { kind: 'watch', source: feed('news') };
      const { world } = routineWorld({ morning: brief({ blog: feed('blog') }), eye });
      world.say(text);
      expect(world.facts('routine.paused')).toEqual([{ routine: 'morning' }]);
    },
  );

  it('does not find a name in the middle of a word', () => {
    const { world } = routineWorld({}, { fromChat });
    world.say('keep an eye on https://github.com/acme/pricing');
    world.say('stop watching CI');
    expect([world.state.routines.all.size, world.facts('routine.removed')]).toEqual([1, []]);
  });

  it.each([
    ['keep an eye on acme/shop every 10 minutes from 9 to 6 on weekdays', 'silent'],
    ['brief me on acme/shop every weekday at 9', 'say'],
  ])('when there is no news, %j is to %s', (text, whenQuiet) => {
    const { world } = routineWorld({}, { fromChat });
    world.say(text);
    expect(world.state.routines.all.get(lastName(world)).spec.preferences).toMatchObject({
      whenQuiet,
    });
  });

  it.each(['stop watching', '取消关注', 'stop watching acme/shop', '别盯这个仓库了'])(
    'ends a watch, and never a brief, for %j',
    (text) => {
      const { world } = routineWorld({}, { fromChat });
      world.say('brief me on https://github.com/acme/shop every day at 9');
      const briefName = lastName(world);
      expect(world.say(text)[0]).toContain(`\n- ${briefName}: brief me on`);
      world.say('keep an eye on new issues in this repo');
      world.say(text);
      expect(world.facts('routine.removed')).toMatchObject([{ routine: lastName(world) }]);
    },
  );

  it('leaves a name that only a reminder has to the reminders', () => {
    const { world } = routineWorld({ morning: brief({ blog: feed('blog') }) });
    world.say('remind me every Friday at 5pm to send the weekly report');
    world.say('cancel the weekly report');
    expect(world.open()).toEqual([]);
  });

  it('refuses a host that is not on the allow-list, a stranger, and too short a period', () => {
    const { world } = routineWorld({}, { fromChat });
    const ask = (host, when = 'every day at 9') => `brief me on https://${host}/a.xml ${when}`;
    expect(world.say(ask('example.org'))[0]).toContain('allow-list');
    expect(world.say(ask('example.com'), { from: 'nobody' })[0]).toContain('Only members');
    expect(world.say(ask('example.com', 'every minute'))[0]).toContain('every 5 minutes at most');
    expect(world.facts('routine.created')).toEqual([]);
  });

  it.each([
    ['acme/shop', 'lee', '${GITHUB}'],
    ['acme/shop', 'zhang', undefined],
    ['other/shop', 'lee', undefined],
  ])('reads %s for %s with only the token that the policy offers', (repo, from, token) => {
    const github = { token: '${GITHUB}', repos: ['acme/*'], who: ['engineer'] };
    const { world, web } = routineWorld({}, { fromChat: { ...fromChat, github } });
    world.say(`keep an eye on new issues in https://github.com/${repo}`, { from });
    expect(web.asked.map(({ source }) => source.token)).toEqual([token]);
  });

  it('lists, runs, tries and deletes only what is the person’s', () => {
    const { world } = routineWorld({ morning: brief({ blog: feed('blog') }) });
    const lee = { from: 'lee' };
    world.say('brief me on my tasks every day at 9', lee);
    const name = lastName(world);
    expect(world.say('list my routines', lee)[0].split('\n')).toEqual([
      expect.stringContaining(name),
    ]);
    expect(change(world, name, { kind: 'pause' }, 'zhang').rule).toBe('unknown-routine');
    expect(change(world, 'morning', { kind: 'delete' }).rule).toBe('routine-in-file');

    expect(world.say(`dry run ${name}`, lee)[1]).toContain('(dry run)');
    expect(world.say(`run ${name} now`, lee)[1]).toContain('Nothing new');
    expect(world.say(`history of ${name}`, lee)[0]).toMatch(/delivered\n.*dry run/);
    world.say(`delete ${name}`, lee);
    world.runFor(DAY);
    expect(history(world, name)).toEqual(['dry_run', 'delivered']);
  });

  it.each([
    ['每天9点发日报', '把日报改到10点', '已改为每天 10:00'],
    ['每天9点发日报', '日报的时间调到上午10点吧', '已改为每天 10:00'],
    ['send me a daily summary at 9', 'move the daily summary to 10', 'now runs every day at 10:00'],
    ['brief me every weekday at 9', 'change my brief to every day at 10am', 'every day at 10:00'],
  ])('after %j, moves it for %j', (setUp, move, answer) => {
    const { world } = routineWorld({});
    world.say(setUp);
    expect(world.say(move)).toEqual([expect.stringContaining(answer)]);
    world.runUntil(shanghai('09:59'));
    expect(history(world)).toEqual([]);
    world.runUntil(shanghai('10:01'));
    expect(history(world)).toEqual(['delivered']);
  });

  it('moves nothing that is in the file, is another’s, or would not repeat as it may', () => {
    const { world } = routineWorld({ morning: brief({ blog: feed('blog') }) });
    world.say('brief me on my tasks every day at 9', inGroup);
    const move = (to, more) =>
      world.say(`move ${lastName(world)} to ${to}`, { ...inGroup, ...more })[0];
    expect(move('tomorrow')).toContain('cannot move');
    expect(move('every minute')).toContain('every 5 minutes at most');
    expect(move('10', { from: 'zhang' })).not.toContain('now runs');
    expect(world.say('move morning to 10')[0]).toContain('employee.yaml');
    expect(world.facts('routine.adjusted')).toEqual([]);
  });

  it('leaves out a day of the week', () => {
    const { world } = routineWorld({});
    world.say('brief me on my tasks every day at 9 except Sunday');
    world.runFor(7 * DAY);
    expect(briefs(world)).toHaveLength(6);
  });

  it.each([
    ['keep an eye on acme/shop until Friday', 'It ends'],
    ['check acme/shop for new PRs every 30 minutes until Friday', 'It ends'],
    ['盯一下 acme/shop 的新issue，到周五为止', '为止'],
  ])('stops reading after Friday for %j', (text, answer) => {
    const { world } = routineWorld({}, { fromChat });
    expect(world.say(text)[0]).toContain(answer);
    world.runFor(7 * DAY);
    const saturday = shanghai('00:00') + 5 * DAY;
    const lastPoll = world.state.routines.all.get(lastName(world)).polling.at;
    expect(saturday - lastPoll).toBeGreaterThan(0);
    expect(saturday - lastPoll).toBeLessThanOrEqual(HOUR / 2);
  });

  it('tells the chat that asked for a run, and nobody else, that it found nothing', () => {
    const { world } = routineWorld({ morning: brief({ blog: feed('blog') }, { to: 'lee' }) });
    expect(world.say('run morning now').slice(1)).toEqual(['"morning" found nothing new.']);
    change(world, 'morning', { kind: 'run' });
    expect([world.runFor(DAY), world.sentTo('lee')]).toEqual([[], []]);
    expect(history(world)).toEqual(['silent', 'silent', 'silent']);
  });

  it('says how a watch went when it is read on request, and only then', () => {
    const eye = { kind: 'watch', source: feed('news') };
    const { world, web } = routineWorld({ eye }, { now: shanghai('10:00') });
    const ask = () => world.say('现在跑一下 eye').slice(1);
    expect(ask()).toEqual(['“eye”没有发现新内容。']);
    expect(world.runFor(HOUR)).toEqual([]);

    web.faults.set('news', 'HTTP 500');
    expect(ask()).toEqual(['没能读取 eye：HTTP 500。']);
    web.faults.clear();
    web.publish('news', 'Version 2');
    expect([...ask(), ...world.runFor(HOUR)]).toEqual([expect.stringContaining('Version 2')]);
  });

  it('ends the routines of someone who leaves', () => {
    const { world, reconfigure } = routineWorld({});
    world.say('brief me on my tasks every day at 9', { from: 'zhang' });
    reconfigure({ people: { boss: TEAM.people.boss, lee: TEAM.people.lee } });
    expect(world.say(`approve ${lastCode(world)}`).join()).toContain('I ended their routines');
    expect(world.facts('routine.removed')).toMatchObject([{ reason: 'owner_left' }]);
    world.runFor(DAY);
    expect(briefs(world)).toEqual([]);
  });
});

describe('by a model', () => {
  const create = (rest) =>
    doing({
      type: 'CREATE_ROUTINE',
      kind: 'brief',
      title: 'Disk',
      when: 'every day at 09:00',
      ...rest,
    });

  it('runs its command only after an approval of the exact words', () => {
    const { world, web } = withModel();
    world.script(create({ command: ['df', '-h', '/'] }));
    world.say('could you look after the disk for me?', { from: 'lee' });
    expect(lastVerdict(world)).toMatchObject({ outcome: 'needs_approval', rule: 'level-L3' });
    world.runUntil(shanghai('10:00'));
    expect(world.sentTo('boss')[0]).toContain('["df","-h","/"]');
    expect(web.asked).toEqual([]);

    world.say(`approve ${lastCode(world)}`);
    world.runFor(DAY);
    expect(web.asked).toMatchObject([{ source: { command: ['df', '-h', '/'] } }]);
    expect(world.sentOf('brief')).toMatchObject([{ address: { conversation: 'lee' } }]);
  });

  it('cannot set up work that writes', () => {
    const writer = { ...TEAM.executors.payroll };
    const { world } = routineWorld({}, { model: TEAM.model, executors: { analyst: writer } });
    world.script(create({ kind: 'task', executor: 'analyst' }));
    world.say('could you look after the payroll for me?');
    expect(lastVerdict(world).rule).toBe('needs-grant');
  });

  it('proposes preferences, which count once their keeper agrees, and keeps notes', () => {
    const { world, web } = withModel({ morning: brief({ blog: feed('blog') }) });
    const about = (rest) => doing({ type: 'CHANGE_ROUTINE', routine: 'morning', ...rest });
    world.script(about({ change: 'prefer', leave_out: ['hiring'] }));
    world.say('too much about jobs in there lately');
    expect(dataIn(world.prompts[0]).routines).toMatchObject([{ name: 'morning' }]);
    expect(world.facts('routine.adjusted')).toEqual([]);
    world.say(`approve ${lastCode(world)}`);
    world.script(about({ change: 'note', source: 'blog', note: 'Reposts on Mondays' }));
    world.say('they repost things on Mondays, by the way');

    web.publish('blog', 'We are hiring');
    web.publish('blog', 'Version 2');
    world.script({ items: [{ n: 1 }] });
    world.runUntil(shanghai('08:00'));
    expect(dataIn(world.prompts.at(-1)).map(({ title }) => title)).toEqual(['Version 2']);
    expect(world.prompts.at(-1).system).toContain('Reposts on Mondays');
  });
});

describe('the validator', () => {
  it.each([
    { type: 'POST_BRIEF', text: 'hello' },
    { type: 'TELL_KEEPER', text: 'hello' },
    { type: 'TELL_ASKER', text: 'hello' },
    { type: 'CREATE_ROUTINE', routine: 'x', spec: brief({}, { schedule: cron('0 9 * * *') }) },
  ])('refuses $type from the API', (action) => {
    const { world } = routineWorld({});
    expect(world.request('boss', action).outcome).toBe('refused');
  });
});
