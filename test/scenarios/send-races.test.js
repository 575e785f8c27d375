import fc from 'fast-check';
import { expect, it } from 'vitest';
import { outgoing } from '../../libs/projections/src/tables/outgoing.js';
import { happen, worldOn } from '../support/platforms.js';
import { DAY, MINUTE, SECOND, shanghai } from '../support/world.js';

const RESULTS = [
  { outcome: 'confirmed' },
  { outcome: 'unknown', reason: 'reset' },
  { outcome: 'not_sent', reason: 'down' },
  { outcome: 'rejected', reason: 'blocked' },
];
const OPEN = ['queued', 'held', 'sending', 'retrying', 'unknown'];

const pick = (items, n) => items[n % items.length];
const mark = (n) => `note ${n}.`;

/** What can befall the outbox. No attempt has an outcome until `answer` gives it one. */
const MOVES = {
  notify(world, n) {
    const count = world.facts('request.submitted').length;
    const text = mark(count) + pick(['', '', '长'.repeat(1500)], n);
    const sendAt = n % 2 ? undefined : new Date(world.now + 20 * SECOND).toISOString();
    world.request(undefined, { type: 'NOTIFY', to: 'boss', text, key: `k${count}`, sendAt });
  },
  answer(world, n) {
    const flight = pick(world.inFlight, n >> 2);
    if (!flight) return;
    world.inFlight.splice(world.inFlight.indexOf(flight), 1);
    world.answer(flight, pick(RESULTS, n));
  },
  /** The outbox decides, and something else reaches the log first. */
  race(world, n) {
    const moves = world.plan('outbox');
    world.down.add('outbox');
    pick([MOVES.answer, MOVES.cancel, MOVES.settle], n)(world, n >> 1);
    world.down.clear();
    if (moves.length > 0) world.land('outbox', moves);
  },
  cancel(world, n) {
    const key = pick([...world.state.outbox.keys.keys()], n)?.slice(1);
    if (key) world.request(undefined, { type: 'CANCEL_NOTIFICATION', key });
  },
  settle(world, n) {
    const { messages, givenUp } = world.state.outbox;
    const messageId = pick([...givenUp.keys(), ...messages.keys()], n >> 1);
    if (messageId) world.request('boss', { type: 'SETTLE_MESSAGE', messageId, resend: n % 2 > 0 });
  },
  present: (world) =>
    happen(world, 'api', 'presence.reported', { person: 'boss', channel: 'local' }),
  wait: (world, n) => world.runFor(pick([3 * SECOND, 13 * SECOND, 2 * MINUTE], n)),
  /** Time passes before any service gets to act. */
  lag: (world) => (world.now += 13 * SECOND),
};

function rowsOf({ events }) {
  const rows = new Map();
  for (const event of events) {
    for (const row of outgoing.apply(event, {}, (id) => rows.get(id))) rows.set(row.id, row);
  }
  return [...rows.values()];
}

function expectTableToAgree(world) {
  const { messages, givenUp } = world.state.outbox;
  const rows = rowsOf(world);
  const having = (statuses) => rows.filter(({ status }) => statuses.includes(status));
  const sorted = (items) => [...items].sort();

  expect(sorted(having(OPEN).map(({ id, channel }) => `${id} ${channel}`))).toEqual(
    sorted([...messages.values()].map(({ id, address }) => `${id} ${address.channel}`)),
  );
  expect(sorted(having(['dead', 'in_doubt']).map(({ id }) => id))).toEqual(sorted(givenUp.keys()));
  const confirmed = world.sent.map(({ text }) => text).join('\n');
  for (const { text, queuedText } of having(['sent'])) {
    expect(confirmed).toContain(/^note \d+\./.exec(queuedText ?? text)?.[0] ?? '');
  }
}

it('ends every message, records none as sent that was not, and has the table agree', () => {
  const names = [...Object.keys(MOVES), 'notify', 'answer', 'answer', 'race', 'wait'];
  const story = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(47)), {
    maxLength: 40,
    size: 'max',
  });
  const channels = fc.shuffledSubarray(['wecom', 'telegram', 'feishu'], { minLength: 1 });

  fc.assert(
    fc.property(channels, story, (platforms, moves) => {
      const world = worldOn(platforms, { outbox: { repeatInDoubt: ['notice'] } });
      world.channel = () => undefined;
      for (const [name, n] of moves) MOVES[name](world, n);
      expectTableToAgree(world);

      world.channel = () => RESULTS[0];
      world.runFor(2 * DAY);
      expect([world.faults, world.state.outbox.messages.size]).toEqual([[], 0]);
      expectTableToAgree(world);
    }),
    { seed: 5, numRuns: 100 },
  );
});

it('lets no late receipt vouch for a message that was not with it', () => {
  const world = worldOn(['dingtalk'], { outbox: { repeatInDoubt: ['notice'] } });
  const notify = (text, sendAt) =>
    world.request(undefined, { type: 'NOTIFY', to: 'boss', text, sendAt });
  world.channel = () => undefined;
  MOVES.present(world);
  notify('one');
  world.now += 3 * MINUTE;
  world.down.add('outbox');
  notify('two', new Date(world.now + 2 * SECOND).toISOString());
  world.down.clear();
  world.step('outbox');
  world.now += SECOND;
  world.step('outbox');
  world.now += SECOND;
  world.run();

  world.answer(world.inFlight[0], RESULTS[0]);
  expect(world.attempts.filter(({ text }) => /one.*two|two.*one/s.test(text))).toEqual([]);
  expect([...world.state.outbox.messages.values()].map(({ text }) => text)).toEqual(['two']);
});

it('files a late receipt under the conversation that its attempt went to', () => {
  const world = worldOn(['feishu', 'wecom'], { outbox: { repeatInDoubt: ['notice'] } });
  world.channel = () => undefined;
  world.request(undefined, { type: 'NOTIFY', to: 'boss', text: 'one' });
  world.runFor(SECOND);
  const [slow] = world.inFlight;
  world.channel = ({ address }) => (address.channel === 'feishu' ? RESULTS[3] : undefined);
  world.runFor(2 * MINUTE);
  expect(world.facts('message.rerouted')).toMatchObject([{ address: { channel: 'wecom' } }]);

  world.answer(slow, { outcome: 'confirmed', receiptId: 'om_1' });
  const told = [...world.state.conversations].filter(([, { tail }]) => tail.length > 0);
  expect(told).toMatchObject([
    [expect.stringContaining('feishu'), { tail: [{ externalId: 'om_1' }] }],
  ]);
  expect(rowsOf(world)).toMatchObject([{ status: 'sent', channel: 'feishu', receiptId: 'om_1' }]);
});

it('does not claim to stop, or send twice, what is in one body with another message', () => {
  const world = worldOn(['slack'], { now: shanghai('07:59') });
  world.channel = () => RESULTS[2];
  for (const key of ['one', 'two'])
    world.request(undefined, { type: 'NOTIFY', to: 'boss', text: key, key });
  world.runFor(2 * MINUTE);

  const [messageId] = world.state.outbox.messages.keys();
  expect([
    world.request(undefined, { type: 'SETTLE_MESSAGE', messageId, resend: true }).rule,
    world.request(undefined, { type: 'CANCEL_NOTIFICATION', key: 'two' }).rule,
  ]).toEqual(['on-its-way', 'too-late']);
  world.channel = () => RESULTS[0];
  expect(world.runFor(DAY)).toEqual(['one']);
});
