import { inboundEvent } from '@onduty/employee';
import { expect, it } from 'vitest';
import { account, hear, worldOn } from '../support/platforms.js';
import { MINUTE } from '../support/world.js';

const place = { conversation: 'team', group: true };
const tailOf = (world) => world.state.conversations.get('slack:team').tail.map(({ text }) => text);
const edit = (world, from, text) =>
  hear(world, 'slack', from, text, { kind: 'edit', id: 'm1', place });

it('applies an edit to the conversation, and does nothing about it', () => {
  const world = worldOn(['slack']);
  hear(world, 'slack', 'lee', 'we ship on Monday', { id: 'm1', place });

  expect(edit(world, 'lee', 'Ada, remind me at 5pm to ship')).toEqual([]);
  expect(tailOf(world)).toEqual(['Ada, remind me at 5pm to ship']);
  expect(world.state.commitments.all.size).toBe(0);
});

it("ignores an edit of somebody else's message", () => {
  const world = worldOn(['slack']);
  hear(world, 'slack', 'lee', 'we ship on Monday', { id: 'm1', place });
  edit(world, 'boss', 'I resign');

  expect(tailOf(world)).toEqual(['we ship on Monday']);
});

it('decides a message that still waits on its new words', () => {
  const world = worldOn(['slack'], { inbox: { settleMs: MINUTE / 2 } });
  hear(world, 'slack', 'lee', 'remind me in 2 hours to cal Sam', {
    id: 'm1',
    place,
    mentioned: true,
  });
  edit(world, 'lee', 'remind me in 2 hours to call Sam');
  world.runFor(MINUTE);

  const reminders = [...world.state.commitments.all.values()];
  expect(reminders.map(({ description }) => description)).toEqual(['call Sam']);
});

it('keeps no edit of somebody who may not talk', () => {
  const world = worldOn(['slack'], { accounts: { slack: account('ask') } });
  const item = { kind: 'edit', id: 'm1', place, sender: { id: 'eve' }, text: 'hello' };
  const arrival = { channel: 'slack', item, traceId: '0'.repeat(32) };

  expect(inboundEvent(world.state, arrival, world.tick)).toBeUndefined();
});
