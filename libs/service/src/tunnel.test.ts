import { randomBytes, randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { Broker } from '@onduty/log';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { realNats } from '../../projections/src/servers.fixture.js';
import { Tunnel } from './tunnel.js';

let nats;
beforeAll(async () => {
  nats = await realNats();
});
afterAll(() => nats.remove());

async function endOf(own: string, other: string) {
  const broker = await Broker.connect(nats.url, pino({ enabled: false }));
  const tunnel = new Tunnel(broker, own, other);
  await broker.connection.flush();
  onTestFinished(() => broker.close());
  return { broker, tunnel };
}

function bothEnds() {
  const [one, other] = [randomUUID(), randomUUID()];
  return Promise.all([endOf(one, other), endOf(other, one)]);
}

it('carries more than a message of NATS each way, and no faster than it is read', async () => {
  const [{ tunnel: caller }, { tunnel: holder }] = await bothEnds();
  const sent = randomBytes(3_000_000);
  caller.end(sent);
  await vi.waitFor(() => expect(holder.readableLength).toBeGreaterThan(0));
  expect(holder.readableLength).toBeLessThan(sent.length / 10);

  holder.pipe(holder);
  expect((await buffer(caller)).equals(sent)).toBe(true);
  await Promise.all([finished(caller), finished(holder)]);
});

it('ends after what had arrived when the other replica dies', async () => {
  const [{ tunnel: caller }, { tunnel: holder, broker }] = await bothEnds();
  await new Promise((resolve) => holder.write('half an ans', resolve));
  await broker.close();
  expect(String(await buffer(caller))).toBe('half an ans');
});

it('fails a write that nobody takes', async () => {
  const { tunnel } = await endOf(randomUUID(), randomUUID());
  await expect(finished(tunnel.end('Hello'))).rejects.toThrow('no responders');
});
