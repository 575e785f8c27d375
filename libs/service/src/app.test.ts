import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { expect, it, vi } from 'vitest';
import { createApp, listenOn } from './app.js';

it('answers the request in hand when it closes, and then hangs up on a client that would stay', async () => {
  const vitals = { metrics: new Registry(), lacks: () => undefined };
  const app = await createApp([], vitals, pino({ level: 'silent' }));
  const fastify = app.getHttpAdapter().getInstance();
  let closed;
  fastify.get('/slow', async () => {
    closed = app.close();
    await vi.waitUntil(() => !fastify.server.listening, 30_000);
    return 'done';
  });
  const { port } = new URL(await listenOn(app, 0, '127.0.0.1'));

  const socket = connect(Number(port), '127.0.0.1');
  await once(socket, 'connect');
  socket.write('GET /slow HTTP/1.1\r\nHost: localhost\r\n\r\n');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 200.*done$/s);
  await closed;
});

it('hangs up on a client that has connected and said nothing', async () => {
  const vitals = { metrics: new Registry(), lacks: () => undefined };
  const app = await createApp([], vitals, pino({ level: 'silent' }));
  const { port } = new URL(await listenOn(app, 0, '127.0.0.1'));
  const accepted = once(app.getHttpAdapter().getInstance().server, 'connection');
  const socket = connect(Number(port), '127.0.0.1');
  await accepted;

  await app.close();
  expect(await text(socket)).toBe('');
});
