import { receivedEvent } from '@onduty/employee';
import { toInstant } from '@onduty/kernel';
import { rehearse } from '@onduty/loop';
import { WHEN_EXAMPLES } from '@onduty/reminders';
import { describe, expect, it } from 'vitest';
import { dataIn, replying, teamWorld, timer } from '../support/team.js';
import { shanghai, World } from '../support/world.js';

const CHINA = { country: 'CN', off: [], on: [] };
const setting = (...actions) => ({ decision: 'SCHEDULE_FOLLOWUP', actions });

describe('a message that the rules read only in part', () => {
  const PARTLY_READ = [
    'remind me at 3 to call Sam. Also, why did sales drop?',
    '你为什么早上七点提醒我打电话？',
    'Send me a daily summary of this group',
    '每天下午6点给我发这个群的总结',
  ];

  it.each(PARTLY_READ)('sets nothing without a model: %s', (text) => {
    const world = new World();
    expect(world.say(text)).toEqual([expect.stringMatching(/[?？]/)]);
    expect(world.open()).toEqual([]);
    expect(world.state.routines.all.size).toBe(0);
  });

  it.each(PARTLY_READ)('goes whole to a model: %s', (text) => {
    const world = teamWorld();
    world.script(replying('Let me see.'));
    expect(world.say(text)).toEqual(['Let me see.']);
    expect(dataIn(world.prompts[0]).new_messages).toMatchObject([{ text }]);
    expect(world.open()).toEqual([]);
  });
});

it.each(['Send me a daily summary of my groups', '每天下午6点给我发我的群的总结'])(
  'sums groups up in a direct chat, when that is what was asked: %s',
  (text) => {
    const world = new World();
    world.say(text);
    const [{ spec }] = world.facts('routine.created');
    expect(Object.values(spec.sources)).toEqual([{ kind: 'chat' }]);
  },
);

describe('a reminder with a condition', () => {
  const TEXT = 'remind me at 5 to take an umbrella if it rains';

  it('keeps the condition in its words without a model', () => {
    const world = new World();
    world.say(TEXT);
    expect(world.open()).toEqual(['take an umbrella if it rains: pending']);
  });

  it('is left to a model', () => {
    const world = teamWorld();
    world.script(setting(timer('today 17:00', { description: 'umbrella, if it rains' })));
    world.say(TEXT);
    expect(world.open()).toEqual(['umbrella, if it rains: pending']);
  });
});

describe('the confirmation', () => {
  const linesAfter = (text) => new World({ calendar: CHINA }).say(text)[0].split('\n').slice(1);

  it.each([
    ['remind me at 3 to pack', []],
    [
      'remind me every Friday at 5pm to tidy up',
      ['Then on Fri 15 Jan at 17:00, on Fri 22 Jan at 17:00 and on Fri 29 Jan at 17:00.'],
    ],
    ['连续两天晚上九点提醒我吃药', ['之后是明天 21:00。']],
  ])('of "%s" shows the times that follow the first', (text, lines) => {
    expect(linesAfter(text)).toEqual(lines);
  });

  it('says when a time that it shows falls in a year with no holidays', () => {
    const world = new World({ calendar: CHINA, now: shanghai('10:00', '2099-01-05') });
    const [answer] = world.say('remind me on the last working day of every month to pay the rent');
    expect(answer).toContain('I have no public holidays for 2099');
  });

  it('stays English beside a Chinese name', () => {
    expect(new World().say('remind me at 3pm to call 李')).toEqual([
      "I'll remind you today at 15:00: call 李",
    ]);
  });
});

describe("a model's time", () => {
  function setBy(...whens) {
    const world = teamWorld({ calendar: CHINA });
    world.script(...whens.map((when) => setting(timer(when))));
    world.say('could you look after my back?');
    return world;
  }

  it.each(WHEN_EXAMPLES)('can be "%s", as its tool says', (when) => {
    const world = setBy(when);
    expect(world.open()).toEqual(['stretch: pending']);
    expect(world.prompts).toHaveLength(1);
  });

  it.each([
    ['daily at 09:00 unless it rains', 'unless it rains'],
    ['tomorrow at 9am and 3pm', 'separate times'],
    ['2026-01-04 15:00', 'in the past'],
  ])('goes back to it if it is "%s"', (when, complaint) => {
    const world = setBy(when, 'in 20 minutes');
    expect(world.prompts[1].messages.at(-1).text).toContain(complaint);
    expect(world.facts('commitment.made')).toMatchObject([{ dueAt: toInstant(shanghai('10:20')) }]);
  });
});

describe('a rehearsal', () => {
  async function remindersOf(text) {
    const world = new World();
    const message = { id: 'm', conversation: 'boss', sender: { id: 'boss' }, text };
    const arrival = { channel: 'webhook', message, traceId: '1'.repeat(32) };
    const event = receivedEvent(world.state, arrival, world.tick);
    const { rehearsal } = await rehearse(world.state, event, { clock: world.tick, secrets: [] });
    return rehearsal.reminders;
  }
  const at = (time, ...days) => days.map((day) => toInstant(shanghai(time, `2027-01-${day}`)));

  it('lists each reminder, with all its times if it has few', async () => {
    expect(
      await remindersOf('remind me at 3pm to pack. Remind me daily at 8pm for 3 days to stretch'),
    ).toEqual([
      { description: 'pack', next: at('15:00', '04') },
      { description: 'stretch', next: at('20:00', '04', '05', '06') },
    ]);
  });

  it('gives the first ten of a repeat that has no end', async () => {
    const [{ next }] = await remindersOf(
      'remind me daily at 8pm to practise, just not on weekends',
    );
    expect(next).toEqual(at('20:00', '04', '05', '06', '07', '08', '11', '12', '13', '14', '15'));
  });

  it('lists none where it would ask', async () => {
    expect(await remindersOf('remind me to pack')).toEqual([]);
  });
});
