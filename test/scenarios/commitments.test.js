import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, shanghai, World } from '../support/world.js';

describe('a reminder', () => {
  it.each([
    [
      'remind me at 3pm to call Sam',
      "I'll remind you today at 15:00: call Sam",
      'Reminder: call Sam',
    ],
    [
      '下午三点提醒我给张三打电话',
      '好的，我会在今天 15:00提醒你：给张三打电话',
      '提醒：给张三打电话',
    ],
  ])(
    'is confirmed, survives a restart and is said once, on time: %s',
    (text, promise, reminder) => {
      const world = new World();
      expect(world.say(text)).toEqual([promise]);
      expect(world.restartAt(shanghai('12:00'))).toEqual([]);
      expect(world.runUntil(shanghai('15:00') - 1)).toEqual([]);
      expect(world.runUntil(shanghai('15:00'))).toEqual([reminder]);
      expect(world.restartAt(shanghai('15:01'))).toEqual([]);
    },
  );

  it('points at the message that it grew from, and keeps its trace to the end', () => {
    const world = new World();
    const source = world.post('remind me at 3pm to call Sam');
    world.runUntil(shanghai('15:00'));
    expect(world.facts('commitment.made')[0].sourceEventId).toBe(source.id);
    expect(world.sent.map(({ traceId }) => traceId)).toEqual([source.traceId, source.traceId]);
  });

  it('resolves its time against when the message was sent, in the zone of the person', () => {
    const people = {
      boss: { aliases: [], timezone: 'Europe/Berlin', channels: { webhook: 'boss' } },
    };
    const world = new World({ people });
    world.say('remind me in 10 minutes to stretch', { sentAt: '2027-01-04T01:55:00Z' });
    world.say('remind me tomorrow to pay rent');
    expect(world.facts('commitment.made').map(({ dueAt }) => dueAt)).toEqual([
      '2027-01-04T02:05:00.000Z',
      '2027-01-05T08:00:00.000Z',
    ]);
  });

  it('is asked about when it has no time, even across a restart', () => {
    const world = new World();
    expect(world.say('提醒我交房租')).toHaveLength(1);
    expect(world.open()).toEqual([]);
    world.restartAt(shanghai('10:05'));
    expect(world.say('明天上午十点')).toEqual(['好的，我会在明天 10:00提醒你：交房租']);
  });

  it('can be moved, and then fires only at the new time', () => {
    const world = new World();
    world.say('remind me at 3pm to call Sam');
    expect(world.say('move it to 4pm')).toEqual([
      "Moved. I'll remind you today at 16:00: call Sam",
    ]);
    expect(world.runUntil(shanghai('15:59'))).toEqual([]);
    expect(world.runUntil(shanghai('16:00'))).toEqual(['Reminder: call Sam']);
  });

  it('can be snoozed and then acknowledged', () => {
    const world = new World();
    world.say('remind me at 3pm to call Sam');
    world.runUntil(shanghai('15:01'));
    expect(world.open()).toEqual(['call Sam: triggered']);
    expect(world.say('snooze 20 min')).toEqual(["I'll remind you again today at 15:21: call Sam"]);
    expect(world.open()).toEqual(['call Sam: pending']);
    expect(world.runUntil(shanghai('15:22'))).toEqual(['Reminder: call Sam']);
    expect(world.say('done')).toEqual(['Marked as done: call Sam']);
    expect(world.open()).toEqual([]);
    expect(world.state.timers.all.size).toBe(0);
  });

  it('is not ended by an "ok" to its confirmation', () => {
    const world = new World();
    world.say('下午三点提醒我给张三打电话');
    world.say('好的');
    expect(world.runUntil(shanghai('15:00'))).toEqual(['提醒：给张三打电话']);
  });

  it('goes overdue a day after it was delivered, without nagging, and leaves 30 days later', () => {
    const world = new World();
    world.say('remind me at 3pm to call Sam');
    world.channel = () => (world.now < shanghai('17:00') ? failure : { outcome: 'confirmed' });
    const failure = { outcome: 'not_sent', reason: 'down', retryAfterMs: 2 * HOUR };
    expect(world.runUntil(shanghai('17:00') + DAY - 1)).toHaveLength(1);
    expect(world.open()).toEqual(['call Sam: triggered']);
    expect(world.runFor(1)).toEqual([]);
    expect(world.open()).toEqual(['call Sam: overdue']);

    const events = world.events.length;
    world.runFor(31 * DAY);
    expect(world.events).toHaveLength(events);
    world.say('hello');
    expect(world.open()).toEqual([]);
  });

  it('works years ahead', () => {
    const world = new World();
    world.say('remind me on 2034-06-01 at 09:00 to renew the passport');
    expect(world.runUntil(shanghai('09:00', '2034-06-01') - 1)).toEqual([]);
    expect(world.runFor(1)).toEqual(['Reminder: renew the passport']);
  });

  it('is refused past 1,000 open ones for one person, however they race', () => {
    const world = new World();
    for (let n = 0; n < 999; n++) world.say(`remind me tomorrow to file report ${n}`);
    world.post('remind me tomorrow to win', { conversation: 'one' });
    world.post('remind me tomorrow to lose', { conversation: 'two' });
    expect(world.runFor(0)).toEqual([
      expect.stringContaining("I'll remind you"),
      expect.stringContaining('1,000 open reminders'),
    ]);
    expect(world.open()).toHaveLength(1000);
    expect(world.say('remind me tomorrow to eat', { from: 'sam' })[0]).toContain("I'll remind you");
  });

  it('is private: not shown in a group, nor open to anybody else', () => {
    const world = new World();
    world.say('remind me at 3pm to see the doctor');
    const inGroup = { conversation: 'team', group: true, mentioned: true };
    expect(world.say('list my reminders', inGroup)[0]).not.toContain('doctor');
    expect(world.say('list my reminders', { from: 'sam' })[0]).not.toContain('doctor');
    world.say('cancel all reminders', { from: 'sam', conversation: 'boss' });
    expect(world.say('list my reminders')[0]).toContain('see the doctor');
  });

  it('stays with someone who is later added to `people`', () => {
    const world = new World();
    world.say('remind me at 3pm to call home', { from: 'u42' });
    const sam = { aliases: [], channels: { webhook: 'u42' } };
    world.configure({ people: { ...world.state.config.people, sam } });
    world.say('approve');
    expect(world.state.config.people).toHaveProperty('sam');
    expect(world.say('cancel the call home reminder', { from: 'u42' })).toEqual([
      'Cancelled: call home',
    ]);
  });
});

describe('a repeating reminder', () => {
  it('comes on the days that were named, and "done" does not end it', () => {
    const world = new World();
    world.say('每周一三五早上8点提醒我跑步');
    world.runUntil(shanghai('08:01', '2027-01-06'));
    world.say('好了');
    world.runUntil(shanghai('09:00', '2027-01-11'));
    expect(world.sentOf('reminder').map(({ at }) => at)).toEqual(
      ['2027-01-06', '2027-01-08', '2027-01-11'].map((date) => shanghai('08:00', date)),
    );
    expect(world.facts('commitment.acknowledged')).toHaveLength(1);
  });

  it('keeps its schedule when one occurrence is snoozed', () => {
    const world = new World();
    world.say('remind me every day at 11am to drink water');
    world.runUntil(shanghai('11:00'));
    world.say('snooze 15 minutes');
    world.runUntil(shanghai('12:00', '2027-01-05'));
    expect(world.sentOf('reminder').map(({ at }) => at)).toEqual([
      shanghai('11:00'),
      shanghai('11:15'),
      shanghai('11:00', '2027-01-05'),
    ]);
  });
});

describe('chasing', () => {
  it('goes on until the person confirms', () => {
    const world = new World();
    world.say('remind me at 3pm to sign the form and chase me until I confirm');
    world.runUntil(shanghai('16:10'));
    world.say('done');
    world.runFor(2 * DAY);
    expect(world.sentOf('chase').map(({ at }) => at)).toEqual([
      shanghai('15:30'),
      shanghai('16:00'),
    ]);
  });

  it('ends for the one that was delivered, with its queued messages, on 不用催了', () => {
    const world = new World();
    world.channel = ({ id }) => ({ outcome: 'confirmed', receiptId: `platform-${id}` });
    world.say('晚上10点40提醒我给张三打电话，催到我确认为止');
    world.say('明天上午十点提醒我交周报，催到我确认为止');
    expect(world.runUntil(shanghai('23:20'))).toEqual(['提醒：给张三打电话']);

    const [call] = world.facts('commitment.made');
    const [reminder] = world.sentOf('reminder');
    expect(world.state.conversations.get('webhook:boss').tail.at(-1)).toMatchObject({
      commitmentIds: [call.commitmentId],
      externalId: `platform-${reminder.id}`,
    });
    expect(world.facts('message.held')).toHaveLength(1);

    expect(world.say('不用催了')).toEqual(['已取消：给张三打电话']);
    expect(world.open()).toEqual(['交周报: pending']);
    expect(world.runUntil(shanghai('10:00', '2027-01-05'))).toEqual(['提醒：交周报']);
  });

  it('takes a quoted reminder as the one that is meant', () => {
    const world = new World();
    world.say('remind me at 11am to call Sam');
    world.say('remind me at 11:01am to water the plants');
    world.runFor(HOUR + 2 * MINUTE);
    const [call] = world.sentOf('reminder');
    expect(world.say('done', { replyTo: call.id })).toEqual(['Marked as done: call Sam']);
  });
});
