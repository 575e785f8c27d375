import { describe, expect, it } from 'vitest';
import { brief, briefs, change, cron, feed, history, routineWorld } from '../support/routines.js';
import { lastCode, lastVerdict, TEAM } from '../support/team.js';
import { Watch } from '../support/watch.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR, MINUTE, SECOND, shanghai } from '../support/world.js';

const SAYS = { preferences: { whenQuiet: 'say' } };
const daily = (expression, rest) =>
  brief({ blog: feed('blog') }, { schedule: cron(expression), ...SAYS, ...rest });
const CHINA = { country: 'CN', off: [], on: [] };

describe('occurrences', () => {
  it('writes nothing between them', () => {
    const { world } = routineWorld({ morning: daily('0 8 * * *') });
    world.runUntil(shanghai('08:00'));
    const { length } = world.log;
    world.runFor(DAY - 1);
    expect(world.log).toHaveLength(length);
    expect(history(world)).toEqual(['delivered']);
  });

  it('makes one late run after a short outage', () => {
    const { world } = routineWorld({ morning: daily('0 8 * * *') });
    world.runUntil(shanghai('07:59'));
    world.restartAt(shanghai('08:02'));
    world.runFor(HOUR);
    expect(world.facts('run.queued')).toMatchObject([{ trigger: 'catch_up' }]);
    expect(history(world)).toEqual(['delivered']);
  });

  it.each([
    ['09:00', 'delivered'],
    ['21:00', 'skipped: expired'],
  ])('accounts for each one after three days down, back at %s', (time, last) => {
    const { world } = routineWorld({ morning: daily('0 8 * * *') });
    world.restartAt(shanghai(time, '2027-01-06'));
    world.runFor(HOUR);
    expect(history(world)).toEqual(['skipped: missed', 'skipped: missed', last]);
  });

  it('records a flood of missed ones as a span that leaves no gap', () => {
    const { world } = routineWorld({ often: daily('* * * * * *') });
    world.restartAt(shanghai('12:00', '2027-02-04'));
    const skips = world.facts('run.skipped');
    expect(skips).toHaveLength(31);
    expect(Date.parse(skips[30].occurrence)).toBe(shanghai('07:00:31'));
    expect(Date.parse(skips[30].through)).toBe(world.now - SECOND);
    expect(briefs(world)).toHaveLength(1);
  });

  it('catches up only on what is past, and fires nothing early', () => {
    const { world } = routineWorld({
      a: daily('0 8 * * *'),
      b: daily('0 17 * * *'),
      c: daily('30 19 * * *'),
    });
    world.restartAt(shanghai('10:57'));
    world.runUntil(shanghai('22:00'));
    expect(world.sentOf('brief').map(({ at }) => at)).toEqual(
      ['10:57:05', '17:00', '19:30'].map((time) => shanghai(time)),
    );
  });

  it('puts people and reminders before 40 catch-ups, which are paced and within the budget', () => {
    const entries = Array.from({ length: 40 }, (_, index) => [
      `r${index}`,
      daily('0 * * * *', index < 5 ? { catchUpMs: 10 * MINUTE } : {}),
    ]);
    const budgets = { turn: {}, task: {}, day: { tokens: 12_000 } };
    const { world, web } = routineWorld(Object.fromEntries(entries), {
      model: TEAM.model,
      budgets,
    });
    for (const what of ['pay', 'call', 'write']) world.say(`remind me at 11am to ${what}`);
    web.publish('blog', 'An article');
    web.faults.set('blog', 'hang');
    world.cost = { tokens: 1000, money: 0 };
    world.script({ items: [{ n: 1 }] });
    world.sent = [];

    world.now = shanghai('19:30');
    world.post('remind me at 9pm to stretch');
    world.restartAt(world.now);
    expect(world.sent.map(({ kind }) => kind).sort()).toEqual([
      ...Array(3).fill('reminder'),
      'reply',
    ]);
    world.runFor(5 * MINUTE);
    expect(world.unanswered).toHaveLength(2);

    web.faults.clear();
    for (const effect of world.unanswered.splice(0)) world.finish(effect, web.answer(effect));
    world.runUntil(shanghai('19:59'));
    expect(briefs(world)).toHaveLength(35);
    expect(history(world, 'r0')).toEqual([
      ...Array(11).fill('skipped: missed'),
      'skipped: expired',
    ]);
    expect(history(world, 'r39')).toEqual([...Array(11).fill('skipped: missed'), 'delivered']);
    expect(world.prompts.length).toBeGreaterThan(0);
    expect(world.state.usage.today.spent.tokens).toBeLessThanOrEqual(12_000);
  });

  it('does not overlap, and runs what was asked for meanwhile afterwards', () => {
    const { world, web } = routineWorld({ often: daily('0,5 8 * * *') });
    web.faults.set('blog', 'hang');
    world.runUntil(shanghai('08:06'));
    change(world, 'often', { kind: 'run' });
    expect(world.unanswered).toHaveLength(1);
    web.faults.clear();
    world.finish(world.unanswered[0], { ok: true, items: [] });
    world.run();
    expect(history(world)).toEqual(['skipped: overlap', 'delivered', 'delivered']);
  });

  it('skips what a pause has made too late, and ends on its last day', () => {
    const until = new Date(shanghai('23:59', '2027-01-06')).toISOString();
    const { world } = routineWorld({
      morning: daily('0 8 * * *', { preferences: { whenQuiet: 'say', until } }),
    });
    world.say('pause morning');
    world.runFor(DAY);
    world.say('resume morning');
    world.say('stop');
    world.runFor(DAY);
    world.say('resume');
    world.runFor(5 * DAY);
    expect(history(world)).toEqual(['skipped: paused', 'skipped: employee_paused', 'delivered']);
  });

  it('owes nothing for the days between its last one and a later last one', () => {
    const until = (date) => ({
      morning: daily('0 8 * * *', { preferences: { until: `${date}T12:00:00.000Z` } }),
    });
    const { world, reconfigure } = routineWorld(until('2027-01-04'));
    world.runUntil(shanghai('10:00', '2027-01-08'));
    reconfigure({ routines: until('2027-01-31') });
    world.runFor(DAY);
    expect(history(world)).toEqual(['silent', 'silent']);
  });

  it('ends one that fell due just as its routine was removed', () => {
    const { world, reconfigure } = routineWorld({ morning: daily('0 8 * * *') });
    world.now = shanghai('08:00');
    const planned = world.plan('routines');
    world.down.add('routines');
    reconfigure({ routines: {} });
    world.land('routines', planned);
    world.down.clear();
    expect(world.runFor(DAY)).toEqual([]);
    expect(history(world)).toEqual(['cancelled']);
  });

  it('is missed by the watchdog when the service is frozen', async () => {
    const { world } = routineWorld({ morning: daily('10 7 * * *') });
    const watch = new Watch(world);
    world.down.add('routines');
    expect(await watch.runFor(10 * MINUTE)).toEqual([]);
    expect(await watch.runFor(2 * MINUTE)).toEqual(['opened missed morning']);
    world.down.clear();
    expect(await watch.runFor(5 * MINUTE)).toEqual(['closed missed morning']);
  });
});

describe('workdays', () => {
  const since = (date, calendar = CHINA) =>
    routineWorld({}, { now: shanghai('10:00', date), calendar }).world;
  const dates = (world, kind) =>
    world.sentOf(kind).map(({ at }) => new Date(at + 8 * HOUR).toISOString().slice(5, 10));

  it('follow the calendar, for a routine and for a reminder', () => {
    const world = since('2026-09-30');
    world.say('每个工作日9点发日报');
    world.say('每个工作日9点提醒我打卡');
    world.runUntil(shanghai('10:00', '2026-10-11'));
    expect(world.facts('run.skipped')[0]).toMatchObject({
      occurrence: '2026-10-01T01:00:00.000Z',
      reason: 'day_off',
      holiday: 'National Day',
    });
    expect(dates(world, 'brief')).toEqual(['10-08', '10-09', '10-10']);
    expect(dates(world, 'reminder')).toEqual(['10-08', '10-09', '10-10']);
  });

  it.each([
    ['每个工作日9点发日报', 'brief'],
    ['每个工作日9点提醒我打卡', 'reminder'],
  ])('fall back to weekdays in a year with no data, with one warning: %s', (text, kind) => {
    const world = since('2099-09-30');
    world.say(text);
    world.runUntil(shanghai('10:00', '2099-10-05'));
    expect(dates(world, kind)).toEqual(['10-01', '10-02', '10-05']);
    expect(world.sent.filter((sent) => sent.text.includes('2099'))).toHaveLength(1);
  });
});

describe('a task on a schedule', () => {
  const schedule = cron('0 9 * * *');
  const work = { executor: 'sre', goal: 'Restart the cache', operations: ['restart'] };
  const nightly = (rest) => ({ kind: 'task', schedule, work, ...rest });
  const routineGrants = { 'cache-restart': { routine: 'nightly', work, schedule } };

  it('writes under its grant, and reports to its destination', () => {
    const { world } = routineWorld({ nightly: nightly({ to: 'everyone' }) }, { routineGrants });
    world.runUntil(shanghai('09:00'));
    expect(lastVerdict(world).rule).toBe('grant:cache-restart');
    claim(world).finish('completed', 'It is back up');
    expect(world.sentTo('all-hands')).toEqual([expect.stringContaining('It is back up')]);
    expect(history(world)).toEqual(['completed']);
  });

  it.each([
    ['there is no grant', {}, nightly()],
    ['its goal was edited', routineGrants, nightly({ work: { ...work, goal: 'Restart it all' } })],
    ['it runs more often', routineGrants, nightly({ schedule: cron('0 9,10 * * *') })],
  ])('is refused, and says so, when %s', (_, routineGrants, nightly) => {
    const { world } = routineWorld({ nightly }, { routineGrants });
    expect(world.runUntil(shanghai('09:00'))).toEqual([
      expect.stringContaining('only under a grant'),
    ]);
    expect(world.facts('task.created')).toEqual([]);
    expect(history(world)).toEqual(['failed']);
  });

  it('has a grant from the file only once the manager approves it', () => {
    const { world, reconfigure } = routineWorld({ nightly: nightly() });
    reconfigure({ routineGrants });
    world.runUntil(shanghai('09:00'));
    world.say(`approve ${lastCode(world)}`);
    world.runFor(DAY);
    expect(world.facts('task.created')).toHaveLength(1);
    expect(history(world)).toEqual(['failed']);
  });

  it('still asks each time for work at L3', () => {
    const release = { ...work, operations: ['release'] };
    const { world } = routineWorld(
      { nightly: nightly({ work: release }) },
      { routineGrants: { ship: { routine: 'nightly', work: release, schedule } } },
    );
    world.runUntil(shanghai('09:00'));
    expect(claim(world)).toBeUndefined();
    world.say(`approve ${lastCode(world)}`);
    claim(world).finish('completed', 'Released');
    expect(history(world)).toEqual(['completed']);
  });

  it('is called off at its time limit, and does nothing in a dry run', () => {
    const { world } = routineWorld({ nightly: nightly() }, { routineGrants });
    expect(world.say('dry run nightly').at(-1)).toContain('It would give this to sre');
    expect(world.facts('task.created')).toEqual([]);
    expect(world.runUntil(shanghai('09:15'))).toEqual([
      expect.stringContaining('the time limit ran out'),
    ]);
    expect(history(world)).toEqual(['dry_run', 'failed']);
    expect(world.facts('task.moved').at(-1).status).toBe('cancelled');
  });

  it('pauses at its budget, and goes on when it is resumed', () => {
    const look = { executor: 'analyst', goal: 'Count the orders' };
    const { world } = routineWorld({ nightly: nightly({ work: look, budget: { tokens: 500 } }) });
    world.runUntil(shanghai('09:00'));
    expect(claim(world).beat('counting', { tokens: 600, money: 0 }).join()).toContain('is paused');
    world.say('resume nightly');
    claim(world).finish('completed', '41', { spent: { tokens: 700, money: 0 } });
    expect(world.facts('run.ended')).toMatchObject([
      { outcome: 'completed', spent: { tokens: 1300 } },
    ]);
  });
});
