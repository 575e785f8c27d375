import { afterEach, describe, expect, it, vi } from 'vitest';
import { DAY, HOUR, shanghai, World } from '../support/world.js';

afterEach(() => vi.unstubAllEnvs());

describe('a timer', () => {
  it.each(['loop', 'coordinator', 'outbox'])(
    'that fired is not consumed when the %s dies before its commit',
    (service) => {
      const world = new World();
      world.say('remind me at 3pm to call Sam');
      world.down.add(service);
      expect(world.runUntil(shanghai('15:00'))).toEqual([]);
      expect(world.facts('timer.fired')).toHaveLength(1);
      expect(world.plan(service)).toHaveLength(1);

      expect(world.restartAt(shanghai('15:00:03'))).toEqual(['Reminder: call Sam']);
      expect(world.runFor(HOUR)).toEqual([]);
    },
  );

  it('that fell due in an outage is delivered late, saying so', () => {
    const world = new World();
    world.say('下午三点提醒我给张三打电话');
    world.say('remind me at 2pm to call Sam');
    expect(world.restartAt(shanghai('09:00', '2027-01-05'))).toEqual([
      'Reminder: call Sam\n(Sorry, this is late. It was due yesterday at 14:00.)',
      '提醒：给张三打电话\n（抱歉，这条提醒晚了，原定时间是昨天 15:00。）',
    ]);
  });

  it('that repeats catches up once, records what it skipped, and keeps its schedule', () => {
    const world = new World();
    world.say('remind me every weekday at 9am to check the queue');
    expect(world.restartAt(shanghai('12:00', '2027-01-08'))).toHaveLength(1);
    expect(world.facts('commitment.triggered')).toMatchObject([
      { skippedFrom: '2027-01-06T01:00:00.000Z', nextDueAt: '2027-01-11T01:00:00.000Z' },
    ]);
    expect(world.runUntil(shanghai('09:00', '2027-01-11'))).toEqual(['Reminder: check the queue']);
  });

  it.each(['scheduler', 'loop'])('says nothing when a cancellation overtakes the %s', (service) => {
    const world = new World();
    world.say('remind me at 3pm to call Sam');
    world.now = shanghai('15:00');
    world.post('cancel that');
    world.step('loop');
    if (service === 'loop') world.step('scheduler');
    const overtaken = world.plan(service);
    world.step('coordinator');
    world.land(service, overtaken);
    expect(world.runFor(DAY)).toEqual(['Cancelled: call Sam']);
  });
});

describe.each([
  {
    change: 'the end of summer time',
    start: '2026-10-24T10:00:00Z',
    nine: ['2026-10-25T08:00', '2026-10-26T08:00'],
    halfPastTwo: ['2026-10-25T00:30', '2026-10-26T01:30'],
  },
  {
    change: 'the start of summer time',
    start: '2027-03-27T10:00:00Z',
    nine: ['2027-03-28T07:00', '2027-03-29T07:00'],
    halfPastTwo: ['2027-03-28T01:30', '2027-03-29T00:30'],
  },
])('across $change in Berlin, with a restart on a host in another zone', (days) => {
  it('keeps wall-clock times, fires 02:30 once, and counts intervals in elapsed time', () => {
    const start = Date.parse(days.start);
    const world = new World({ now: start, timezone: 'Europe/Berlin' });
    vi.stubEnv('TZ', 'America/Los_Angeles');
    world.say('remind me every day at 09:00 to plan');
    world.say('remind me every day at 02:30 to back up');
    world.say('remind me every 2 hours to stretch');
    world.runFor(9 * HOUR);
    vi.stubEnv('TZ', 'Asia/Tokyo');
    world.restartAt(world.now);
    world.runUntil(start + 2 * DAY);

    const timesOf = (what) =>
      world.sent.filter(({ text }) => text === `Reminder: ${what}`).map(({ at }) => at);
    const instants = (times) => times.map((time) => Date.parse(`${time}Z`));
    expect(timesOf('plan')).toEqual(instants(days.nine));
    expect(timesOf('back up')).toEqual(instants(days.halfPastTwo));
    expect(timesOf('stretch')).toEqual(
      Array.from({ length: 24 }, (_, n) => start + (n + 1) * 2 * HOUR),
    );
    expect(world.facts('commitment.made')[0].recurrence.zone).toBe('Europe/Berlin');
  });
});
