import { describe, expect, it } from 'vitest';
import { hear, withWork, worldOn } from '../support/platforms.js';
import { DAY, HOUR, MINUTE, SECOND } from '../support/world.js';

const REPEAT = '(You may have had this already.)\nReminder: stretch';

/** A platform that keeps what it is given, drops a repeat if `dedupes`, and can be looked at. */
function platformOf(world, { dedupes = false } = {}) {
  const platform = { shown: [], next: [] };
  world.channel = ({ id, text }) => {
    const seen = platform.shown.some((one) => one.id === id);
    if (world.facts('send.attempted').at(-1).as === 'look_up') {
      return platform.cannotLook
        ? { outcome: 'unknown', reason: 'missing_scope' }
        : { outcome: seen ? 'confirmed' : 'absent' };
    }
    const fate = platform.next.shift();
    if (fate !== 'dies before' && !(seen && dedupes)) platform.shown.push({ id, text });
    return fate ? undefined : { outcome: 'confirmed' };
  };
  platform.texts = () => platform.shown.map(({ text }) => text);
  return platform;
}

function dueReminder(channel, options, config) {
  const world = worldOn([channel], config);
  hear(world, channel, 'lee', 'remind me in 1 minute to stretch');
  return { world, platform: platformOf(world, options) };
}

function restartThrice(world) {
  for (let n = 0; n < 3; n++) {
    world.restartAt(world.now + 20 * SECOND);
    world.runFor(SECOND);
  }
  world.runFor(HOUR);
}

const wasTold = (world) => [...world.state.commitments.all.values()][0].told !== undefined;

describe.each(['dies after', 'dies before'])(
  'a sender that %s the platform has the message',
  (fate) => {
    it.each([
      ['slack', {}],
      ['feishu', { dedupes: true }],
      ['wecom', { dedupes: true }],
    ])('leaves one copy on %s, through three restarts', (channel, options) => {
      const { world, platform } = dueReminder(channel, options);
      platform.next = [fate];
      world.runFor(50 * SECOND);
      expect([world.inFlight.length, wasTold(world)]).toEqual([1, false]);

      restartThrice(world);
      // Only Slack can show that the first try never came, which frees the text.
      const saysLate = channel === 'slack' && fate === 'dies before';
      expect(platform.texts()).toEqual([
        saysLate ? expect.stringMatching(/^Reminder: stretch\n.*late/) : 'Reminder: stretch',
      ]);
      expect(wasTold(world)).toBe(true);
    });

    it.each(['dingtalk', 'telegram'])('sends a reminder once more on %s, marked', (channel) => {
      const { world, platform } = dueReminder(channel);
      platform.next = [fate];
      world.runFor(50 * SECOND);
      restartThrice(world);
      expect(platform.texts()).toEqual(
        fate === 'dies after' ? ['Reminder: stretch', REPEAT] : [REPEAT],
      );
    });
  },
);

describe('where nothing can tell', () => {
  it('makes no third copy, tells the manager once, and does not count it as delivered', () => {
    const { world, platform } = dueReminder('dingtalk');
    platform.next = ['dies after', 'dies after'];
    world.runFor(50 * SECOND);
    restartThrice(world);
    world.runFor(2 * DAY);

    expect(platform.texts()).toEqual([
      'Reminder: stretch',
      REPEAT,
      expect.stringMatching(/^I cannot tell whether my message to lee arrived/),
    ]);
    expect(world.facts('commitment.lapsed')).toMatchObject([{ reason: 'undelivered' }]);
  });

  it('repeats only the kinds that the policy names', () => {
    const { world, platform } = dueReminder('dingtalk', {}, { outbox: { repeatInDoubt: [] } });
    platform.next = ['dies before'];
    world.runFor(HOUR);
    expect(platform.texts()).toEqual([expect.stringMatching(/^I cannot tell/)]);
  });

  it('takes a receipt that comes after it was given up', () => {
    const { world, platform } = dueReminder('dingtalk', {}, { outbox: { repeatInDoubt: [] } });
    platform.next = ['dies after'];
    world.runFor(5 * MINUTE);
    world.answer(world.inFlight[0], { outcome: 'confirmed' });
    expect([wasTold(world), world.state.outbox.givenUp.size]).toEqual([true, 0]);
  });

  it('lets the manager, and nobody else, resend it, once', () => {
    const { world, platform } = dueReminder('dingtalk', {}, { outbox: { repeatInDoubt: [] } });
    platform.next = ['dies before'];
    world.runFor(5 * MINUTE);
    const resend = {
      type: 'SETTLE_MESSAGE',
      messageId: [...world.state.outbox.givenUp.keys()][0],
      resend: true,
    };

    expect(['lee', 'boss', 'boss'].map((person) => world.request(person, resend).rule)).toEqual([
      'not-permitted',
      'manager',
      'unknown-message',
    ]);
    expect(platform.texts().at(-1)).toMatch(/^Reminder: stretch\n\(Sorry, this is late/);
    expect(wasTold(world)).toBe(true);
  });

  it('does not send the result of a task again by itself', () => {
    const world = worldOn(['dingtalk'], withWork);
    hear(world, 'dingtalk', 'lee', '@analyst count the orders');
    const platform = platformOf(world);
    platform.next = ['dies after'];
    world.request('boss', {
      type: 'UPDATE_TASK',
      taskId: [...world.state.tasks.all.keys()][0],
      change: { kind: 'cancel' },
    });
    world.runFor(DAY);

    expect(world.attempts.filter(({ kind }) => kind === 'result')).toHaveLength(1);
    expect(world.open()).toEqual(['count the orders: overdue']);
  });

  it('stays in doubt when the repeat is refused', () => {
    const { world } = dueReminder('dingtalk');
    const results = [
      { outcome: 'unknown', reason: 'HTTP 502' },
      { outcome: 'rejected', reason: 'no such user' },
    ];
    world.channel = () => results.shift() ?? { outcome: 'confirmed' };
    world.runFor(HOUR);
    expect(world.facts('send.abandoned')).toMatchObject([{ inDoubt: true }]);
  });

  it('does not report on a report', () => {
    const { world } = dueReminder('dingtalk');
    world.channel = () => ({ outcome: 'unknown', reason: 'HTTP 502' });
    world.runFor(DAY);
    expect(world.attempts.slice(1).map(({ kind }) => kind)).toEqual([
      'reminder',
      'reminder',
      'notice',
    ]);
  });
});

it("follows the policy once Feishu's hour has passed", () => {
  const { world, platform } = dueReminder('feishu');
  platform.next = ['dies after'];
  world.runFor(50 * SECOND);
  world.restartAt(world.now + 2 * HOUR);
  world.runFor(SECOND);
  expect(platform.texts()).toEqual(['Reminder: stretch', REPEAT]);
});

it("follows the policy when Slack's history cannot be read", () => {
  const { world, platform } = dueReminder('slack');
  Object.assign(platform, { next: ['dies after'], cannotLook: true });
  world.runFor(HOUR);
  expect(platform.texts()).toEqual(['Reminder: stretch', REPEAT]);
});

it('sends nothing in a look whose doubt a late answer has ended', () => {
  const { world } = dueReminder('slack');
  world.channel = () => undefined;
  world.runFor(50 * SECOND);
  world.down.add('outbox');
  world.runFor(MINUTE);
  world.step('outbox');
  world.runFor(MINUTE);

  const look = world.plan('outbox');
  world.answer(world.inFlight[0], { outcome: 'not_sent', reason: 'HTTP 429' });
  world.land('outbox', look);
  expect(world.facts('send.attempted').at(-1).as).toBe('look_up');
  expect(world.inFlight).toHaveLength(1);

  const { texts } = platformOf(world);
  world.down.clear();
  world.runFor(HOUR);
  expect(texts()).toEqual([expect.stringMatching(/^Reminder: stretch/)]);
});

it('goes on from the piece in doubt, and sends no earlier one again', () => {
  const world = worldOn(['wecom']);
  const platform = platformOf(world, { dedupes: true });
  platform.next = [undefined, 'dies after'];
  const text = '收入增长。'.repeat(400);
  world.request(undefined, { type: 'NOTIFY', to: 'lee', text });
  world.runFor(5 * SECOND);
  restartThrice(world);
  expect(platform.shown.length).toBeGreaterThan(2);
  expect(platform.texts().join('')).toBe(text);
});
