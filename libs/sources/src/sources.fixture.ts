import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createEmulator } from 'emulate';
import { onTestFinished } from 'vitest';
import { readSource } from './index.js';

export const NOW = Date.parse('2026-03-10T08:00:00Z');

export function contextWith(given = {}) {
  return { env: {}, now: () => NOW, signal: new AbortController().signal, ...given };
}

export const read = (source, position = {}, context = {}) =>
  readSource(source, position, contextWith(context));

export const titles = (reading) => reading.items?.map(({ title }) => title) ?? reading;

/** `answer` returns a body, or `{ status, headers, body }`, or nothing to leave a request hanging. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, origin);
    const body = Buffer.concat(await request.toArray()).toString();
    const seen = { url, body, headers: request.headers };
    requests.push(seen);
    const given = await answer(seen, response);
    if (given === undefined) return;
    const isBody = typeof given === 'string' || Buffer.isBuffer(given);
    const reply = isBody ? { body: given } : given;
    response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const origin = `http://127.0.0.1:${port}`;
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: origin, port, requests, server };
}

export const json = (value, headers = {}) => ({ body: JSON.stringify(value), headers });

export async function emulator(service, seed) {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const baseUrl = `http://127.0.0.1:${port}`;
  return createEmulator({ service, port, hostname: '127.0.0.1', baseUrl, seed });
}

export const rss = (...items) =>
  `<rss version="2.0"><channel><title>News</title>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`;

/** The bytes of a file that has one kind of fault. */
export const sample = (name) =>
  readFileSync(new URL(`../../../test/field/${name}`, import.meta.url));
