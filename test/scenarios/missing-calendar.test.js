import { describe, expect, it } from 'vitest';
import { brief, cron, feed, routineWorld } from '../support/routines.js';
import { DAY, shanghai } from '../support/world.js';

const CHINA = { country: 'CN', off: [], on: [] };
const noon = (date) => shanghai('12:00', date);

/** No release will have the holidays of 2099. The user gives those of the years before. */
const nationalDays = (...years) => years.map((year) => `${year}-10-01`);
const until2098 = { ...CHINA, off: nationalDays(2097, 2098) };

const since = (date, calendar = until2098, routines = {}) =>
  routineWorld(routines, { now: noon(date), calendar });
const warnings = (world, year = 2099) =>
  world
    .sentOf('notice')
    .filter(({ text }) => text.includes(`${year}`))
    .map(({ address, at }) => `${address.conversation} ${new Date(at).toISOString().slice(0, 10)}`);

describe('the manager', () => {
  it('hears once on the first of December, from an employee that is otherwise idle', () => {
    const { world, reconfigure } = since('2097-06-01');
    const { length } = world.log;
    world.runUntil(noon('2098-11-30'));
    expect(world.log).toHaveLength(length);

    world.runFor(DAY);
    world.restartAt(noon('2098-12-10'));
    reconfigure({ role: 'Assistant' });
    world.runUntil(noon('2099-11-30'));
    expect(warnings(world)).toEqual(['boss 2098-12-01']);
    world.runFor(DAY);
    expect(warnings(world, 2100)).toEqual(['boss 2099-12-01']);
  });

  it('hears from one that is hired in December, or was down for all of it', () => {
    expect(warnings(since('2098-12-20').world)).toEqual(['boss 2098-12-20']);
    const { world } = since('2098-11-01');
    world.restartAt(noon('2099-01-05'));
    expect(warnings(world)).toEqual(['boss 2099-01-05']);
  });

  it.each([
    ['no country applies', '2098', { off: [], on: [] }],
    ['the user has given the year', '2098', { ...CHINA, off: nationalDays(2099) }],
    ['the year is shipped', '2026', CHINA],
  ])('hears nothing if %s', (_, year, calendar) => {
    const { world } = since(`${year}-11-01`, calendar);
    expect(world.runFor(90 * DAY)).toEqual([]);
  });

  it('hears of a year of which the user has given only a closure', () => {
    const { world } = since('2098-11-30', { ...CHINA, off: ['2098-12-31', '2099-01-02'] });
    world.runFor(DAY);
    expect(warnings(world)).toEqual(['boss 2098-12-01']);
  });
});

describe('whoever relies on workdays', () => {
  it.each([
    ['remind me every workday at 9 to clock in', 'remind me every workday at 5pm to clock out'],
    ['每个工作日9点发日报', '每个工作日9点提醒我打卡'],
    ['brief me on my tasks every workday at 9'],
  ])('is told once, as the last workday with data passes: %s', (...requests) => {
    const { world } = since('2098-12-20');
    for (const request of requests) world.say(request, { from: 'lee' });
    world.say('remind me every weekday at 9 to stretch', { from: 'kim' });
    world.runUntil(noon('2099-01-03'));
    world.restartAt(world.now);
    world.runFor(5 * DAY);
    expect(warnings(world)).toEqual(['boss 2098-12-20', 'lee 2098-12-31']);
  });

  it('is told if a routine in the file is for them', () => {
    const schedule = cron('0 9 * * 1-5', { workdays: true });
    const morning = brief({ blog: feed('blog') }, { schedule, to: 'lee' });
    const { world } = since('2098-12-20', until2098, { morning });
    world.runUntil(noon('2099-01-08'));
    expect(warnings(world)).toEqual(['boss 2098-12-20', 'lee 2098-12-31']);
  });

  it('is not told of a year that the user has given', () => {
    const { world } = since('2098-12-20', { ...CHINA, off: nationalDays(2098, 2099) });
    world.say('remind me every workday at 9 to clock in', { from: 'lee' });
    world.runUntil(noon('2099-01-08'));
    expect(warnings(world)).toEqual([]);
  });

  it('gets no notice after a confirmation in that year, while the manager does', () => {
    const { world } = since('2099-03-02');
    world.say('remind me every workday at 9 to clock in', { from: 'lee' });
    world.runFor(5 * DAY);
    expect(warnings(world)).toEqual(['boss 2099-03-02']);
  });
});
