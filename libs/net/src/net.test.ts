import { once } from 'node:events';
import { createServer } from 'node:http';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { fetch } from './fetch.js';
import { Http } from './http.js';
import { proxyFor } from './proxy.js';

afterEach(() => vi.unstubAllEnvs());

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** It forwards nothing: it answers plain requests itself, and ends each tunnel at once. */
async function useProxy(answer = '403 Forbidden') {
  const asked = [];
  const proxy = createServer((request, response) => {
    asked.push(request.url);
    response.end('from the proxy');
  }).on('connect', (request, socket) => {
    asked.push(`CONNECT ${request.url}`);
    socket.end(`HTTP/1.1 ${answer}\r\n\r\n`);
  });
  const url = await listen(proxy);
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, url);
  vi.stubEnv('no_proxy', '');
  vi.stubEnv('NO_PROXY', '');
  return asked;
}

it('goes through the proxy that the environment names', async () => {
  const asked = await useProxy();
  const http = new Http({ timeoutMs: 5000 });
  expect(await http.request(new URL('http://chat.invalid/a'))).toMatchObject({
    body: 'from the proxy',
  });
  expect(await http.request(new URL('https://chat.invalid/a'))).toEqual({
    outcome: 'not_sent',
    reason: 'the proxy answered 403',
  });
  expect(asked).toEqual(['http://chat.invalid/a', 'CONNECT chat.invalid:443']);
});

it.each(['502 Bad Gateway', '200 OK'])(
  'says that nothing left by a tunnel that ends at %s',
  async (answer) => {
    await useProxy(answer);
    const result = await new Http({ timeoutMs: 5000 }).request(new URL('https://chat.invalid/'));
    expect(result).toMatchObject({ outcome: 'not_sent' });
  },
);

it("says that nothing left when the proxy's address is no URL", async () => {
  await useProxy();
  vi.stubEnv('https_proxy', 'http://me:pass#word@127.0.0.1:1');
  const result = await new Http({ timeoutMs: 5000 }).request(new URL('https://chat.invalid/'));
  expect(result).toEqual({ outcome: 'not_sent', reason: 'ERR_INVALID_URL' });
});

it('has fetch do the same', async () => {
  const asked = await useProxy();
  await expect(fetch('https://model.invalid/v1')).rejects.toThrow();
  expect(asked).toEqual(['CONNECT model.invalid:443']);
  expect(
    await (await fetch(await listen(createServer((_, response) => response.end('direct'))))).text(),
  ).toBe('direct');
});

it.each([
  ['wss://chat.invalid/', true],
  ['https://git.corp.invalid/', false],
  ['http://127.0.0.1:9000/', false],
])('with NO_PROXY, %s goes by proxy: %s', async (url, proxied) => {
  await useProxy();
  vi.stubEnv('NO_PROXY', '.corp.invalid');
  expect(proxyFor(new URL(url)) !== undefined).toBe(proxied);
});

it('cannot meet a stale connection, since it keeps none unless asked to', async () => {
  const used = new WeakSet();
  const url = await listen(
    createServer(({ socket }, response) => {
      if (used.has(socket)) return socket.destroy();
      used.add(socket);
      response.setHeader('connection', 'keep-alive').end();
    }),
  );
  const http = new Http({ timeoutMs: 5000 });
  for (let n = 0; n < 3; n++)
    expect(await http.request(new URL(url), { body: '{}' })).toMatchObject({ status: 200 });
});

it('says that a request with an impossible header never left', async () => {
  const url = new URL(await listen(createServer()));
  const result = await new Http({ timeoutMs: 5000 }).request(url, {
    headers: { authorization: 'a\nb' },
  });
  expect(result).toEqual({ outcome: 'not_sent', reason: 'ERR_INVALID_CHAR' });
});

it('never sends a request that it gave up on while connecting', async () => {
  const server = createServer((_, response) => response.end());
  const requested = vi.fn();
  const url = new URL(await listen(server.on('request', requested)));
  let completeConnection;
  const connect = vi.spyOn(net, 'connect').mockImplementationOnce((options) => {
    const socket = new net.Socket();
    completeConnection = () => socket.connect(options);
    return socket;
  });
  onTestFinished(() => connect.mockRestore());

  const http = new Http({ timeoutMs: 5000, keepAlive: true });
  const result = await http.request(url, { body: '{}', timeoutMs: 50 });
  expect(result).toEqual({ outcome: 'not_sent', reason: 'no answer in 0.05 s' });
  completeConnection();
  await once(server, 'connection');
  await sleep(100);
  expect(requested).not.toHaveBeenCalled();
});

it('sends the login in a URL, and reads repeated headers as one', async () => {
  const server = createServer(({ headers }, response) => {
    response.writeHead(200, { location: ['/a', '/b'], link: ['<a>', '<b>'] });
    response.end(headers.authorization);
  });
  const url = new URL((await listen(server)).replace('//', '//me:pw@'));
  expect(await new Http({ timeoutMs: 5000 }).request(url)).toMatchObject({
    headers: { location: '/a', link: '<a>, <b>' },
    body: 'Basic bWU6cHc=',
  });
});
