import { describe, expect, it } from 'vitest';
import { brief, briefs, change, cron, feed, history, routineWorld } from '../support/routines.js';
import { Watch } from '../support/watch.js';
import { DAY, HOUR, MINUTE, shanghai } from '../support/world.js';

const daily = (expression, rest) =>
  brief(
    { blog: feed('blog') },
    { schedule: cron(expression), preferences: { whenQuiet: 'say' }, ...rest },
  );
const notices = (world) => world.sentOf('notice').map(({ text }) => text);

describe.each([
  ['the employee', 'stop', 'resume', 'employee_paused'],
  ['one routine', 'pause morning', 'resume morning', 'paused'],
])('a pause of %s', (_, pause, resume, reason) => {
  function pausedUntil(time, morning = daily('0 8 * * *')) {
    const { world } = routineWorld({ morning });
    world.say(pause);
    expect(world.runUntil(time)).toEqual([]);
    world.say(resume);
    world.runFor(5 * MINUTE);
    return world;
  }

  it('ends with the run that fell due, and says so', () => {
    const world = pausedUntil(shanghai('09:30'));
    expect(world.facts('run.queued')).toMatchObject([{ trigger: 'catch_up' }]);
    expect(briefs(world)).toHaveLength(1);
    expect(notices(world)).toEqual([
      '"morning" fell due during the pause. The run due today at 08:00 is starting now.',
    ]);
  });

  it('runs only the latest of several, and says which were skipped', () => {
    const world = pausedUntil(shanghai('09:30', '2027-01-07'));
    expect(history(world)).toEqual([...Array(3).fill(`skipped: ${reason}`), 'delivered']);
    expect(notices(world)).toEqual([
      expect.stringMatching(
        /today at 08:00 is starting now\. I skipped .* Mon 4 Jan .* yesterday /,
      ),
    ]);
  });

  it('says that it is too late for one, and how to have it anyway', () => {
    const world = pausedUntil(shanghai('21:00'));
    expect(history(world)).toEqual([`skipped: ${reason}`]);
    expect(notices(world)).toEqual([
      '"morning" fell due during the pause. I skipped the run due today at 08:00. Say "run morning now" if you still want it.',
    ]);
    world.say('run morning now');
    expect(briefs(world)).toHaveLength(1);
  });

  it('says nothing if nothing fell due, or later about an outage', () => {
    const world = pausedUntil(shanghai('07:30'));
    world.restartAt(shanghai('09:00', '2027-01-05'));
    world.runFor(HOUR);
    expect(history(world)).toEqual(['skipped: missed', 'delivered']);
    expect(notices(world)).toEqual([]);
  });

  it('speaks once of a flood, and runs once', () => {
    const world = pausedUntil(shanghai('10:20', '2027-01-14'), daily('0 * * * *'));
    expect(history(world)).toEqual([...Array(31).fill(`skipped: ${reason}`), 'delivered']);
    expect(notices(world)).toEqual([
      expect.stringMatching(/10:00 is starting.* due today at 09:00/),
    ]);
  });

  it('is no incident, but a routines service that sleeps through its end is', async () => {
    const { world } = routineWorld({ morning: daily('10 7 * * *') });
    const watch = new Watch(world);
    world.say(pause);
    expect(await watch.runFor(30 * MINUTE)).toEqual([]);
    world.down.add('routines');
    world.say(resume);
    expect(await watch.runFor(MINUTE / 2)).toEqual([]);
    expect(await watch.runFor(3 * MINUTE)).toEqual(['opened missed morning']);

    world.restartAt(world.now);
    world.runFor(5 * MINUTE);
    expect(notices(world).filter((text) => text.includes('during the pause'))).toHaveLength(1);
    expect(briefs(world)).toHaveLength(1);
  });
});

it('waits until neither the routine nor its employee is paused', () => {
  const { world } = routineWorld({ morning: daily('0 8 * * *') });
  world.say('pause morning');
  world.say('stop');
  world.runUntil(shanghai('09:00'));
  world.say('resume');
  expect(world.runFor(HOUR)).toEqual([]);
  change(world, 'morning', { kind: 'resume' });
  world.runFor(5 * MINUTE);
  expect(history(world)).toEqual(['delivered']);
  expect(notices(world)).toEqual([expect.stringContaining('is starting now')]);
});

it("tells a routine's keeper, in their language, when the manager resumes", () => {
  const { world } = routineWorld({});
  world.say('每天9点发日报', { from: 'lee' });
  world.say('stop');
  world.runUntil(shanghai('10:00', '2027-01-05'));
  world.say('resume');
  world.runFor(5 * MINUTE);
  expect(world.sentOf('notice')).toMatchObject([
    {
      address: { conversation: 'lee' },
      text: expect.stringMatching(/在暂停期间到了时间。今天.*现在补跑。.*已跳过。$/),
    },
  ]);
});

it('does not count a day off as lost to the pause', () => {
  const morning = daily('', { schedule: cron('0 8 * * 1-5', { workdays: true }) });
  const { world } = routineWorld({ morning }, { calendar: { off: ['2027-01-04'], on: [] } });
  world.say('stop');
  world.runFor(DAY / 2);
  world.say('resume');
  expect(history(world)).toEqual(['skipped: day_off']);
  expect(notices(world)).toEqual([]);
});
