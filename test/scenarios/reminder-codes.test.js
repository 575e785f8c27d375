import { receivedEvent } from '@onduty/employee';
import { describe, expect, it } from 'vitest';
import { brief, briefs, cron, routineWorld } from '../support/routines.js';
import { TEAM } from '../support/team.js';
import { HOUR, SECOND, shanghai, World } from '../support/world.js';

const PARCEL = 'remind me at 5pm to collect the parcel, locker passcode: 884213';
const EVENING = shanghai('18:00');

const withoutModel = (rest) => new World({ ...TEAM, model: undefined, ...rest });
const reminders = (world) => world.sentOf('reminder').map(({ text }) => text);
const logOf = (world) => JSON.stringify(world.events);
const promptsOf = (world) => JSON.stringify([world.prompts, world.facts('model.called')]);

describe('a short code in a reminder', () => {
  it.each([
    [[PARCEL], 'passcode: 884213'],
    [['下午两点提醒我进会议，入会密码是550912'], '密码是550912'],
    [['remind me at 5pm to open the locker with passcode 12345678'], 'passcode 12345678'],
    [['can you remind me at 5pm to open the gate, the PIN is 0042?'], 'PIN is 0042'],
    [['remind me to collect the parcel, locker passcode: 884213', '5pm'], 'passcode: 884213'],
    [['提醒我进会议，入会密码是550912', '下午两点'], '密码是550912'],
    [['remind Lee at 5pm to join the call, passcode: 550912'], 'passcode: 550912'],
  ])('is delivered whole: %s', (messages, code) => {
    const world = withoutModel();
    for (const message of messages) world.say(message);
    world.restartAt(world.now);
    world.runUntil(EVENING);
    expect(reminders(world)).toEqual([expect.stringContaining(code)]);
  });

  it('is delivered whole when the words follow the time in one burst', () => {
    const world = withoutModel({ inbox: { settleMs: 2 * SECOND } });
    world.say('remind me at 5pm');
    world.say('to collect the parcel, locker passcode: 884213');
    world.runUntil(EVENING);
    expect(reminders(world)).toEqual([expect.stringContaining('passcode: 884213')]);
  });

  it('is whole when it is confirmed, listed and moved', () => {
    const world = withoutModel();
    for (const message of [PARCEL, 'list my reminders', 'move the parcel reminder to 4pm']) {
      expect(world.say(message)).toEqual([expect.stringContaining('884213')]);
    }
    expect(world.runUntil(shanghai('16:00'))).toEqual([expect.stringContaining('884213')]);
  });
});

describe('any other secret stays out of the log', () => {
  it.each([
    ['my bank PIN is 884213', '884213'],
    ['我的银行卡密码是884213', '884213'],
    ['why did you remind me at 7am? my password is 884213', '884213'],
    ["don't remind me at 5pm, my password is 884213", '884213'],
    ['不用明天九点提醒我了，密码是884213', '884213'],
    ['remind me at 5pm to log in, password: 884213991', '884213991'],
    ['remind me at 5pm to log in, password: abc88421', 'abc88421'],
    ['remind me at 5pm to log in at https://me:884213@example.com', '884213'],
  ])('%s', (text, secret) => {
    for (const world of [withoutModel(), new World(TEAM)]) {
      world.say(text);
      expect(logOf(world)).toContain('[secret]');
      expect(logOf(world)).not.toContain(secret);
    }
  });

  it('beside a code', () => {
    const world = withoutModel();
    world.say('remind me at 5pm to log in with password: hunter2x and passcode: 884213');
    expect(logOf(world)).toContain('884213');
    expect(logOf(world)).not.toContain('hunter2x');
  });

  it('in a message after a reminder, or in talk that is not for the employee', () => {
    const world = new World(TEAM);
    world.say('remind me at 5pm to call Sam');
    world.say('my password is 884213');
    world.say(PARCEL, { conversation: 'team', group: true });
    world.say(PARCEL, { from: 'other', bot: true });
    expect(logOf(world)).not.toContain('884213');
  });

  it('if it is one of the configured ones', () => {
    const { state, tick } = withoutModel();
    const text = 'remind me at 5pm to log in, passcode: 88421399';
    const message = { id: 'm', conversation: 'boss', sender: { id: 'boss' }, text };
    const arrival = { channel: 'webhook', message, traceId: '1'.repeat(32) };
    expect(receivedEvent(state, arrival, tick, ['88421399']).data.text).toBe(
      'remind me at 5pm to log in, passcode: [secret]',
    );
  });
});

describe('no prompt shows a code', () => {
  it.each([PARCEL, '下午五点提醒我取快递，柜子密码是884213'])('in a later turn: %s', (text) => {
    const world = new World(TEAM);
    world.say(text);
    world.say('list my reminders');
    world.say('the parcel may be late, 快递可能晚到, what do you think?');
    world.runUntil(EVENING);
    world.say('what is on my plate, in your view?');
    expect(reminders(world)).toEqual([expect.stringContaining('884213')]);
    expect(promptsOf(world)).toContain('[secret]');
    expect(promptsOf(world)).not.toContain('8842');
  });

  it('or its beginning, wherever long words are cut', () => {
    for (let length = 40; length < 250; length += 4) {
      const world = new World(TEAM);
      world.say(`remind me at 5pm to open ${'x'.repeat(length)} with passcode 88421399`);
      world.say('what is on my plate, in your view?');
      expect(promptsOf(world)).not.toContain('passcode 8');
    }
  });

  it('in a brief of commitments', () => {
    const sources = { mine: { kind: 'own', include: ['commitments'] } };
    const morning = brief(sources, { schedule: cron('0 8 * * *') });
    const { world } = routineWorld({ morning }, { model: TEAM.model });
    world.script({ items: [{ n: 1 }] });
    world.say(PARCEL);
    world.runFor(2 * HOUR);
    expect(briefs(world)).toEqual([expect.stringContaining('collect the parcel')]);
    expect(promptsOf(world)).toContain('collect the parcel');
    expect(promptsOf(world)).not.toContain('884213');
  });

  it('and no task has it', () => {
    const world = withoutModel();
    world.say('ask analyst to check the locker and remind me at 5pm, passcode: 884213');
    expect(world.facts('task.created')).toHaveLength(1);
    expect(JSON.stringify(world.facts('task.created'))).not.toContain('884213');
  });
});

describe('a model that sets the reminder', () => {
  const VAGUE = 'nudge me around when the 5pm shift ends about the parcel, locker passcode: 884213';
  const sets = (description) => ({
    decision: 'SCHEDULE_FOLLOWUP',
    actions: [{ type: 'SCHEDULE_TIMER', description, when: '17:30' }],
  });
  const asks = { decision: 'ASK_HUMAN', actions: [{ type: 'SEND_MESSAGE', content: 'Which?' }] };

  it.each([
    ['parcel, locker passcode: [secret]', 'parcel, locker passcode: 884213'],
    ['parcel, code [secret]', 'parcel, code (passcode: 884213)'],
    ['取快递，取件码[secret]', '取快递，取件码（密码：884213）'],
  ])('never sees the code that its words get back: %s', (written, delivered) => {
    const world = new World(TEAM);
    world.script(sets(written), { decision: 'IGNORE' });
    world.say(VAGUE);
    world.runUntil(EVENING);
    world.say('what is on my plate, in your view?');
    expect(reminders(world)).toEqual([expect.stringContaining(delivered)]);
    expect(world.prompts).toHaveLength(2);
    expect(promptsOf(world)).not.toContain('884213');
  });

  it('gets it back after a question', () => {
    const world = new World(TEAM);
    world.script(asks, sets('parcel, passcode: [secret]'));
    world.say(VAGUE);
    world.say('the late shift');
    expect(world.open()).toEqual(['parcel, passcode: 884213: pending']);
  });

  it('is not given the code of another reminder', () => {
    const world = new World(TEAM);
    world.say(PARCEL);
    world.script(sets('log in, password: [secret]'));
    world.say('nudge me around when the 5pm shift ends to log in, password: hunter2x');
    expect(world.open()).toContain('log in, password: [secret]: pending');
  });
});
