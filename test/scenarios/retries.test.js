import { describe, expect, it } from 'vitest';
import { hear, worldOn } from '../support/platforms.js';
import { brief, briefs, change, cron, feed, history, routineWorld } from '../support/routines.js';
import { teamWorld } from '../support/team.js';
import { Watch } from '../support/watch.js';
import { DAY, HOUR, MINUTE, SECOND, shanghai, World } from '../support/world.js';

const confirmed = { outcome: 'confirmed' };
const down = { outcome: 'not_sent', reason: 'HTTP 503' };
const lost = { outcome: 'unknown', reason: 'timed out' };
const NIGHT = shanghai('23:00');
const MORNING = shanghai('08:00', '2027-01-05');

const notify = (world, text, rest) =>
  world.request(undefined, { type: 'NOTIFY', to: 'boss', text, ...rest });
const atNight = ({ attempts }) => attempts.filter(({ at }) => at >= NIGHT && at < MORNING);

/** A notification that has failed since 22:50, on a channel that is mended at 23:30. */
function failingAtDusk(failure = down, config) {
  const world = new World({ now: shanghai('22:50'), ...config });
  world.channel = () => (world.now < shanghai('23:30') ? failure : confirmed);
  notify(world, 'The build is green');
  return world;
}

describe('a retry in quiet hours', () => {
  it.each([down, lost])('waits for the morning, with its id and text: $outcome', (failure) => {
    const world = failingAtDusk(failure);
    expect(world.runUntil(MORNING - 1)).toEqual([]);
    expect(atNight(world)).toEqual([]);
    expect(world.runFor(1)).toEqual(['The build is green']);
    expect(new Set(world.attempts.map(({ id, text }) => id + text)).size).toBe(1);
  });

  it('blocks no reminder behind it, and goes before what was held after it', () => {
    const world = new World();
    world.say('remind me tomorrow at 6:30am to catch the train');
    world.runUntil(shanghai('22:50'));
    world.channel = ({ kind }) => (kind === 'notice' && world.now < MORNING ? down : confirmed);
    notify(world, 'The build is green');
    world.runUntil(shanghai('23:30'));
    notify(world, 'The backup is done');
    expect(world.runUntil(MORNING - 1)).toEqual(['Reminder: catch the train']);
    expect(world.runFor(1)).toEqual(['The build is green', 'The backup is done']);
  });

  it('goes as soon as its person writes', () => {
    const world = failingAtDusk();
    world.runUntil(shanghai('23:45'));
    expect(world.say('hello')).toContain('The build is green');
  });

  it('goes on if its kind is urgent, or its person chose the time', () => {
    const urgent = failingAtDusk(down, { outbox: { urgent: ['notice'] } });
    expect(urgent.runUntil(shanghai('23:40'))).toEqual(['The build is green']);

    const world = new World();
    world.say('remind me at 10:50pm to lock up');
    world.channel = () => (world.now < shanghai('23:30') ? down : confirmed);
    expect(world.runUntil(shanghai('23:40'))).toEqual([expect.stringContaining('lock up')]);
  });

  it('waits on another channel too', () => {
    const world = worldOn(['slack', 'telegram'], { now: NIGHT - SECOND });
    world.channel = () => undefined;
    notify(world, 'The build is green');
    world.runFor(2 * SECOND);
    world.channel = () => confirmed;
    world.answer(world.inFlight[0], { outcome: 'rejected', reason: 'channel_not_found' });
    expect(world.runUntil(MORNING - 1)).toEqual([]);
    expect(world.runFor(1)).toEqual(['The build is green']);
    expect(world.sent[0].address.channel).toBe('telegram');
  });

  it('does not cut a long message in two', () => {
    const world = worldOn(['wecom'], { now: NIGHT - SECOND });
    const text = '收入增长。'.repeat(400);
    notify(world, text);
    world.runFor(MINUTE);
    expect(world.sent.map((piece) => piece.text).join('')).toBe(text);
  });

  it('is not rationed a second time', () => {
    const world = new World({ outbox: { maxPerDay: 1 } });
    world.say('remind me at 11am to sign the form and chase me until I confirm');
    world.runUntil(shanghai('11:29'));
    world.channel = () => (world.now < shanghai('11:30:05') ? down : confirmed);
    expect(world.runUntil(shanghai('11:31'))).toEqual([expect.stringContaining('Still waiting')]);
  });

  it('uses up none of its tries', () => {
    const world = failingAtDusk();
    world.channel = () => down;
    world.runFor(4 * DAY);
    expect(world.facts('send.abandoned')).toEqual([]);
    world.runFor(2 * DAY);
    expect([world.attempts.length, world.facts('send.abandoned').length]).toEqual([900, 1]);
  });

  it('waits if it is a scheduled brief, but not one that was asked for', () => {
    const evening = brief({ blog: feed('blog') }, { schedule: cron('50 22 * * *') });
    const [scheduled, asked] = ['22:50', '22:45'].map((time) => {
      const { world, web } = routineWorld({ evening });
      web.publish('blog', 'Launch');
      world.runUntil(shanghai('22:45'));
      world.channel = () => (world.now < shanghai('23:30') ? down : confirmed);
      if (time === '22:45') change(world, 'evening', { kind: 'run' });
      world.runUntil(MORNING - 1);
      return world;
    });
    expect([briefs(scheduled).length, briefs(asked).length]).toEqual([0, 1]);
    scheduled.runFor(1);
    expect(history(scheduled)).toEqual(['delivered']);
  });

  it('raises no incident by waiting', async () => {
    const world = new World({ now: shanghai('22:55') });
    const watch = new Watch(world);
    await watch.runFor(5 * MINUTE - 10 * SECOND);
    world.channel = () => (world.now < NIGHT ? down : confirmed);
    notify(world, 'The build is green');
    expect(await watch.runFor(10 * HOUR)).toEqual([]);
    expect(world.sent.map(({ at }) => at)).toEqual([MORNING]);
  });

  it("leaves its channel's incident open and silent, until it is through", async () => {
    const world = failingAtDusk();
    const watch = new Watch(world);
    expect(await watch.runFor(9 * HOUR)).toEqual(['opened undeliverable webhook']);
    expect(await watch.runFor(HOUR)).toEqual(['closed undeliverable webhook']);
  });
});

describe('the text of a retry', () => {
  const LATE = /^Reminder: stretch\n\(Sorry, this is late\. It was due [^\n]*10:01[^\n]*\)$/;

  function reminderAfter(results, channel = 'webhook') {
    const world = channel === 'webhook' ? new World() : worldOn([channel]);
    hear(world, channel, 'boss', 'remind me in 1 minute to stretch');
    world.channel = () => results.shift() ?? confirmed;
    const [text] = world.runFor(HOUR);
    return { world, text };
  }

  it('says once that a reminder is late, under the same id', () => {
    const { world, text } = reminderAfter(Array(9).fill(down));
    expect(text).toMatch(LATE);
    expect(new Set(world.attempts.slice(1).map(({ id }) => id)).size).toBe(1);
    expect(world.facts('message.released')).toHaveLength(1);
  });

  it.each([
    ['3pm', '15:30', 'today at 15:00'],
    ['10:50pm', '23:30', 'yesterday at 22:50'],
  ])('says so of a reminder from a colleague, due at %s', (time, mendedAt, due) => {
    const world = teamWorld();
    world.say(`remind Lee at ${time} to lock up`);
    world.channel = () => (world.now < shanghai(mendedAt) ? down : confirmed);
    world.runUntil(MORNING);
    expect(world.sentTo('lee')).toEqual([expect.stringContaining(`late. It was due ${due}.`)]);
  });

  it('says nothing of a few seconds', () => {
    expect(reminderAfter([down, down]).text).toBe('Reminder: stretch');
  });

  it.each(['webhook', 'wecom'])('stays the same on %s once a try may have arrived', (channel) => {
    expect(reminderAfter([lost, down, down, down], channel).text).toBe('Reminder: stretch');
  });

  it('keeps its word on being late once a try with it may have arrived', () => {
    expect(reminderAfter([down, down, down, lost, down], 'wecom').text).toMatch(LATE);
  });

  it('says so once the platform has shown that the first try never came', () => {
    const absent = { outcome: 'absent' };
    expect(reminderAfter([lost, absent, absent], 'slack').text).toMatch(LATE);
  });

  it('does not put off the move to another channel', () => {
    const world = worldOn(['slack', 'telegram']);
    hear(world, 'slack', 'boss', 'remind me in 1 minute to stretch');
    world.channel = ({ address }) => (address.channel === 'slack' ? down : confirmed);
    expect(world.runFor(HOUR)).toEqual([expect.stringMatching(LATE)]);
    expect(world.attempts.filter(({ kind }) => kind === 'reminder')).toHaveLength(6);
  });

  it.each([
    ['first', down, 'second'],
    ['second', down, 'first'],
    ['second', lost, 'first\n\nsecond'],
  ])('leaves out what was cancelled, if it may: %s, %o', (key, failure, expected) => {
    const world = new World({ now: shanghai('07:00') });
    for (const text of ['first', 'second']) notify(world, text, { key: text });
    world.channel = () => failure;
    world.runUntil(shanghai('08:10'));
    world.request(undefined, { type: 'CANCEL_NOTIFICATION', key });
    world.channel = () => confirmed;
    expect(world.runFor(HOUR)).toEqual([expected]);
    expect(world.state.outbox.messages.size).toBe(0);
  });
});
