import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND, shanghai, World } from '../support/world.js';

const confirmed = { outcome: 'confirmed' };
const down = { outcome: 'not_sent', reason: 'HTTP 503' };
const tuesday = (time) => shanghai(time, '2027-01-05');
const timesOf = (deliveries) => deliveries.map(({ at }) => at);
const chased = (time, what, every = '') =>
  `remind me at ${time} to ${what} and chase me ${every} until I confirm`;

describe('at night', () => {
  it('holds notices and merges them at 08:00, without one that was resolved meanwhile', () => {
    const world = new World();
    for (const what of ['sign the form', 'pay the invoice', 'book the room']) {
      world.say(chased('10:50pm', what));
    }
    world.say('remind me tomorrow at 6:30am to catch the train');
    world.runUntil(tuesday('01:00'));
    expect(world.facts('message.held')).toHaveLength(3);

    expect(world.say('list my reminders')).toHaveLength(1);
    expect(world.runUntil(tuesday('06:00'))).toEqual([]);
    expect(world.say('cancel the invoice reminder')).toEqual(['Cancelled: pay the invoice']);
    expect(world.runUntil(tuesday('06:30'))).toEqual(['Reminder: catch the train']);
    expect(world.runUntil(tuesday('08:00') - 1)).toEqual([]);

    const [merged, ...others] = world.runFor(1);
    expect(others).toEqual([]);
    expect(merged.match(/confirm: .*/g).sort()).toEqual([
      'confirm: book the room',
      'confirm: sign the form',
    ]);
  });

  it('checks a merged message again when a withdrawal overtakes its release', () => {
    const world = new World();
    world.say(chased('10:50pm', 'sign the form'));
    world.say(chased('10:51pm', 'pay the invoice'));
    world.down.add('outbox');
    world.runUntil(tuesday('08:00'));
    world.down.clear();
    while (world.sentOf('reminder').length < 2) world.step('outbox');
    world.down.add('outbox');
    world.runUntil(tuesday('09:00'));

    const release = world.plan('outbox');
    expect(release[0].events[0].data.merged).toHaveLength(1);
    world.say('cancel the invoice reminder');
    world.land('outbox', release);
    world.down.clear();
    world.run();
    expect(world.sentOf('chase').map(({ text }) => text)).toEqual([
      'Still waiting for you to confirm: sign the form\nSay "done" when it is.',
    ]);
  });

  it("goes by the recipient's own zone and hours", () => {
    const boss = {
      aliases: [],
      timezone: 'Europe/London',
      quietHours: { from: 12 * 60, to: 14 * 60 },
      channels: { webhook: 'boss' },
    };
    const world = new World({ people: { boss } });
    world.say(chased('11:45am', 'sign the form'));
    world.runUntil(Date.parse('2027-01-04T14:00Z'));
    expect(timesOf(world.sentOf('chase'))).toEqual([Date.parse('2027-01-04T14:00Z')]);
  });

  it('lets what someone is waiting for go as soon as they write', () => {
    const world = new World();
    world.say(chased('10:50pm', 'sign the form', 'every 20 minutes'));
    world.runUntil(tuesday('01:00'));
    expect(world.sentOf('chase')).toEqual([]);
    world.say('hello');
    expect(timesOf(world.sentOf('chase'))).toEqual([tuesday('01:00')]);
  });

  it('does not hold what the policy calls urgent', () => {
    const world = new World({ outbox: { urgent: ['chase'] } });
    world.say(chased('10:50pm', 'sign the form', 'every 20 minutes'));
    world.runUntil(shanghai('23:10'));
    expect(timesOf(world.sentOf('chase'))).toEqual([shanghai('23:10')]);
  });

  it('does not keep a hold that was overtaken by what ends it', () => {
    const world = new World();
    world.say(chased('10:30am', 'sign the form'));
    world.runUntil(shanghai('10:45'));
    world.say('stop');
    world.down.add('outbox');
    world.runUntil(shanghai('11:00'));
    const hold = world.plan('outbox');
    world.request('boss', { type: 'SET_PAUSED', paused: false });
    world.land('outbox', hold);
    world.down.clear();
    world.run();
    expect(timesOf(world.sentOf('chase'))).toEqual([shanghai('11:00')]);
  });

  it('releases what is held when a new configuration ends the quiet', () => {
    const world = new World();
    world.say(chased('10:50pm', 'sign the form'));
    world.runUntil(tuesday('01:00'));
    world.configure({ outbox: { quietHours: false } });
    expect(timesOf(world.sentOf('chase'))).toEqual([tuesday('01:00')]);
  });
});

describe("the employee's own initiative", () => {
  it('keeps 10 minutes between messages to one person, in whichever conversation', () => {
    const world = new World();
    world.say(chased('11am', 'sign the form'), { conversation: 'one' });
    world.say(chased('11am', 'pay the invoice'), { conversation: 'two' });
    world.runUntil(shanghai('11:59'));
    expect(timesOf(world.sentOf('chase'))).toEqual([shanghai('11:30'), shanghai('11:40')]);
  });

  it('stops at 20 a day, and goes on the next morning', () => {
    const world = new World();
    world.say(chased('10:01am', 'sign the form'));
    world.runUntil(tuesday('07:59'));
    expect(world.sentOf('chase')).toHaveLength(20);
    expect(world.runUntil(tuesday('08:00'))).toHaveLength(1);
  });
});

describe('a send that fails', () => {
  it('is retried with the same id and body, backing off, and keeps its place in the order', () => {
    const world = new World();
    const start = world.now;
    world.channel = () => (world.now < start + 10 * SECOND ? down : confirmed);
    world.post('remind me at 3pm to call Sam');
    world.post('remind me at 4pm to leave');
    expect(world.runFor(MINUTE).map((text) => text.slice(-5))).toEqual(['l Sam', 'leave']);

    const tries = world.attempts.slice(0, -1);
    expect(timesOf(tries).map((at) => (at - start) / SECOND)).toEqual([0, 1, 3, 7, 15]);
    expect(new Set(tries.map(({ id, text }) => id + text)).size).toBe(1);
  });

  it('waits as long as the channel asks, even if the person writes', () => {
    const world = new World();
    const start = world.now;
    world.channel = () =>
      world.attempts.length === 1 ? { ...down, retryAfterMs: HOUR } : confirmed;
    world.say('hello');
    world.runFor(MINUTE);
    world.say('hello?');
    world.runFor(DAY);
    expect(timesOf(world.sent)).toEqual([start + HOUR, start + HOUR]);
  });

  it('delays no other conversation', () => {
    const world = new World();
    world.channel = ({ address }) => (address.conversation === 'boss' ? undefined : confirmed);
    expect(world.say('hello')).toEqual([]);
    expect(world.say('hello', { from: 'sam' })).toHaveLength(1);
  });

  it('for good is a dead letter, and its promise goes openly overdue', () => {
    const world = new World();
    world.say(chased('3pm', 'call Sam'));
    world.channel = () => ({ outcome: 'rejected', reason: 'HTTP 410' });
    world.runFor(2 * DAY);
    expect(world.facts('send.abandoned')).toMatchObject([{ reason: 'HTTP 410' }]);
    expect(world.facts('commitment.lapsed')).toMatchObject([{ reason: 'undelivered' }]);
  });

  it('for three days is a dead letter too', () => {
    const world = new World();
    world.channel = () => down;
    world.say('hello');
    world.runFor(3 * DAY);
    expect(world.facts('send.abandoned')).toEqual([]);
    world.runFor(DAY);
    expect(world.facts('send.abandoned')).toHaveLength(1);
    expect(world.state.outbox.messages.size).toBe(0);
  });

  it('is not tried again once its reminder is cancelled', () => {
    const world = new World();
    world.say('remind me in 5 seconds to stretch');
    world.channel = ({ kind }) =>
      kind === 'reminder' ? { ...down, retryAfterMs: HOUR } : confirmed;
    world.runFor(MINUTE);
    expect(world.say('cancel that')).toEqual(['Cancelled: stretch']);
    world.runFor(DAY);
    expect(world.attempts.filter(({ kind }) => kind === 'reminder')).toHaveLength(1);
  });

  it('does not pile up the occurrences of a repeating reminder', () => {
    const world = new World();
    world.say('remind me every 10 minutes to stretch');
    world.channel = () => down;
    world.runFor(3 * HOUR + MINUTE);
    world.channel = () => confirmed;
    expect(world.runFor(8 * MINUTE)).toEqual([expect.stringMatching(/^Reminder: stretch\n.*late/)]);
  });
});

describe('an attempt with no outcome', () => {
  function withReminderInFlight() {
    const world = new World();
    world.say('remind me in 5 seconds to stretch');
    world.channel = () => undefined;
    world.runFor(5 * SECOND);
    world.channel = () => confirmed;
    return world;
  }

  it('is unknown only after its deadline, and is then repeated under the same id', () => {
    const world = withReminderInFlight();
    world.restartAt(world.now + 11 * SECOND);
    expect(world.facts('send.unknown')).toEqual([]);
    expect(world.runFor(SECOND)).toEqual(['Reminder: stretch']);
    expect(world.facts('send.unknown')).toHaveLength(1);
    const [, first, second] = world.attempts;
    expect(second.id).toBe(first.id);
  });

  it('accepts a late receipt, and is not sent again', () => {
    const world = withReminderInFlight();
    world.now += MINUTE;
    world.step('outbox');
    expect(world.facts('send.unknown')).toHaveLength(1);
    world.answer(world.inFlight[0], confirmed);
    expect(world.runFor(HOUR)).toEqual([]);
  });

  it('makes a cancellation "too late"', () => {
    const world = withReminderInFlight();
    world.post('cancel that');
    world.runFor(3 * SECOND);
    world.answer(world.inFlight[0], confirmed);
    expect(world.runFor(0)).toEqual([expect.stringMatching(/^Cancelled: stretch\n.*too late/)]);
  });
});
