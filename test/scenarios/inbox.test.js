import { describe, expect, it } from 'vitest';
import { DAY, SECOND, World } from '../support/world.js';

const settling = { inbox: { settleMs: 1500 } };
const inGroup = { conversation: 'team', group: true };

describe('a burst', () => {
  it('is one turn and one answer, with every request in it', () => {
    const world = new World(settling);
    for (const text of ['remind me at 3pm to call Sam', 'remind me to buy milk', 'at 6pm']) {
      world.say(text);
      world.runFor(SECOND);
    }
    expect(world.runFor(SECOND)).toEqual([
      "I'll remind you today at 15:00: call Sam\nI'll remind you today at 18:00: buy milk",
    ]);
    expect(world.facts('decision.made').map(({ inputs }) => inputs.length)).toEqual([3]);
  });

  it('is answered although it never pauses', () => {
    const world = new World(settling);
    for (let n = 0; n < 20; n++) {
      world.say(`remind me tomorrow to file report ${n}`);
      world.runFor(SECOND);
    }
    expect(world.sent).toHaveLength(4);
    expect(world.open()).toHaveLength(20);
  });

  it('belongs to one person', () => {
    const world = new World(settling);
    world.post('remind me at 3pm to call Sam', { ...inGroup, mentioned: true });
    world.post('remind me at 4pm to leave', { ...inGroup, mentioned: true, from: 'lee' });
    world.post('actually make it 5pm', { ...inGroup, mentioned: true });
    expect(world.runFor(2 * SECOND)).toEqual([
      "I'll remind you today at 17:00: call Sam",
      "I'll remind you today at 16:00: leave",
    ]);
  });

  it("does not wait for somebody else's chatter in a group to end", () => {
    const world = new World(settling);
    const chatter = () => world.post('and another thing', { ...inGroup, from: 'lee' });
    chatter();
    world.post('remind me at 3pm to call Sam', { ...inGroup, mentioned: true });
    world.runFor(SECOND);
    chatter();
    expect(world.runFor(SECOND / 2)).toEqual(["I'll remind you today at 15:00: call Sam"]);
  });

  it('of the longest texts is split into turns that fit the log', () => {
    const world = new World(settling);
    for (let n = 0; n < 12; n++) world.post(`明天提醒我${n}${'龘'.repeat(31_000)}`);
    world.runFor(5 * SECOND);
    expect(world.open()).toHaveLength(12);
  });
});

describe('turns of one conversation', () => {
  it('see the verdicts of those before them', () => {
    const world = new World();
    world.post('remind me at 3pm to call Sam');
    world.post('cancel that');
    expect(world.runFor(DAY)).toEqual([
      "I'll remind you today at 15:00: call Sam",
      'Cancelled: call Sam',
    ]);
  });

  it('understand an answer that overtakes the receipt of its reminder', () => {
    const world = new World();
    world.say('remind me in 5 seconds to stretch');
    world.channel = ({ kind }) => (kind === 'reminder' ? undefined : { outcome: 'confirmed' });
    world.runFor(5 * SECOND);
    world.say('ok');
    world.answer(world.inFlight[0], { outcome: 'confirmed' });
    expect(world.runFor(0)).toEqual(['Marked as done: stretch']);
  });
});

describe('a redelivered message', () => {
  it('counts once for 7 days, across restarts', () => {
    const world = new World();
    const deliver = (conversation) => world.say('hello', { id: 'same', conversation });
    expect(deliver('one')).toHaveLength(1);
    world.restartAt(world.now + 7 * DAY - SECOND);
    expect(deliver('one')).toEqual([]);
    expect(deliver('another')).toHaveLength(1);
    world.runFor(DAY);
    expect(deliver('one')).toHaveLength(1);
  });
});

describe('what is not a person speaking to the employee', () => {
  it.each([
    ['its sender id', () => ({ from: 'ada' })],
    ['the id of the receipt', ({ id }) => ({ from: 'gateway', id: `platform-${id}` })],
    ['our own id', ({ id }) => ({ from: 'boss', id })],
  ])('is dropped when an echo is known by %s, even ahead of the receipt', (_, echoOf) => {
    const world = new World();
    world.channel = (delivery) => {
      world.post(delivery.text, { conversation: 'boss', ...echoOf(delivery) });
      world.step('loop');
      return { outcome: 'confirmed', receiptId: `platform-${delivery.id}` };
    };
    world.post('remind me in 5 seconds to stretch');
    expect(world.runFor(DAY / 2)).toHaveLength(2);
    const ignored = world.facts('decision.made').filter(({ decision }) => decision === 'IGNORE');
    expect(ignored.map(({ reason }) => reason)).toEqual(['own echo', 'own echo']);
  });

  it('is dropped when it comes from another bot', () => {
    const world = new World();
    expect(world.say('remind me in 5 seconds to reply', { from: 'ci', bot: true })).toEqual([]);
    expect(world.facts('decision.made')).toMatchObject([{ decision: 'IGNORE', reason: 'bot' }]);
  });

  it('is left alone in a group, where the employee answers only when addressed', () => {
    const world = new World();
    expect(world.say('remind me at 3pm to call Sam', inGroup)).toEqual([]);
    expect(world.say('I asked Ada about it yesterday', inGroup)).toEqual([]);
    expect(
      world.say('@Ada remind me at 11am to call Sam', { ...inGroup, thread: 't' }),
    ).toHaveLength(1);
    world.runFor(DAY / 2);
    expect(world.sentOf('reminder')).toMatchObject([
      { text: 'boss: Reminder: call Sam', address: { conversation: 'team', thread: 't' } },
    ]);
  });
});

describe('a message that cannot be handled', () => {
  it('is stored with its NUL and lone surrogate replaced', () => {
    const world = new World();
    world.say('remind me at 3pm to a\0b\ud800c');
    expect(world.open()).toEqual(['a\uFFFDb\uFFFDc: pending']);
  });

  it('is set aside on the record, with an apology, and stops nothing else', () => {
    const people = { lee: { aliases: [], timezone: 'Mars/Olympus', channels: { webhook: 'lee' } } };
    const world = new World({ people });
    const poison = world.post('remind me at 3pm to call Sam', { from: 'lee' });
    world.post('remind me at 3pm to eat', { from: 'sam', conversation: 'lee' });
    expect(world.runFor(0)).toEqual([
      expect.stringContaining("couldn't handle that message"),
      "I'll remind you today at 15:00: eat",
    ]);
    expect(world.facts('input.set_aside')).toMatchObject([{ inputs: [poison.id] }]);
  });
});
