import { receivedEvent } from '@onduty/employee';
import { expect, it } from 'vitest';
import { SECOND, World } from '../../../test/support/world.js';
import { ConnectionLimit } from './connection-limit.js';

/** What is kept of 200 messages that arrive at once, and were sent so far apart. */
function kept(gapMs) {
  const { state, tick } = new World();
  const limit = new ConnectionLimit();
  return Array.from({ length: 200 }).flatMap((_, n) => {
    const sentAt = new Date(tick.now - (200 - n) * gapMs).toISOString();
    const message = { id: `m${n}`, conversation: 'u9', sender: { id: 'u9' }, text: 'hi', sentAt };
    const event = receivedEvent(state, { channel: 'telegram', message, traceId: '' }, tick);
    return limit.pass(state, event)?.data.text ?? [];
  });
}

it('keeps 120 messages of a flood, and one more without its words', () => {
  expect(kept(10)).toEqual([...Array(120).fill('hi'), '']);
});

it('keeps the whole backlog after an outage', () => {
  expect(kept(SECOND)).toEqual(Array(200).fill('hi'));
});
