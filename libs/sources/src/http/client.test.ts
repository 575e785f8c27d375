import { connect } from 'node:net';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { NOW, read, rss, serve, titles } from '../sources.fixture.js';
import { checkedAddresses, isPublic } from './guard.js';

const FEED = rss('<title>One</title>');
const feed = (url, more = {}) => ({ kind: 'feed', url, ...more });
const redirect = (location) => ({ status: 302, headers: { location } });
const resolve = async () => ['127.0.0.1'];

// Names under .test must reach this file's servers, and no proxy of the machine's.
beforeEach(() => void vi.stubEnv('no_proxy', '*'));
afterEach(() => vi.unstubAllEnvs());

describe('fetching', () => {
  it('keeps credentials to the origin that they were given for', async () => {
    const other = await serve(() => FEED);
    const first = await serve(({ url }) => redirect(url.pathname === '/' ? '/next' : other.url));
    const source = feed(first.url.replace('//', '//me:${PASSWORD}@'), {
      headers: { 'X-Key': '${KEY}' },
    });
    expect(titles(await read(source, {}, { env: { PASSWORD: 'pw', KEY: 'k' } }))).toEqual(['One']);
    expect(first.requests[1].headers).toMatchObject({
      authorization: 'Basic bWU6cHc=',
      'x-key': 'k',
    });
    expect(other.requests[0].headers).not.toHaveProperty('authorization');
    expect(other.requests[0].headers).not.toHaveProperty('x-key');
  });

  it.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('reads %s', async (name, compress) => {
    const { url } = await serve(() => ({
      headers: { 'content-encoding': name },
      body: compress(FEED),
    }));
    expect(titles(await read(feed(url)))).toEqual(['One']);
  });

  const large = Buffer.alloc(10 * 2 ** 20 + 1, ' ');
  const gzipped = (body) => ({ headers: { 'content-encoding': 'gzip' }, body });
  it.each([
    ['the answer is larger than the limit of 10 MB', large],
    ['the answer is larger than the limit of 10 MB', gzipped(gzipSync(large))],
    ['the answer could not be decompressed', gzipped('plain')],
    ['it redirects more than 5 times', redirect('/')],
    ['only http and https are read', redirect('data:text/plain,hello')],
    ['it answered HTTP 500 Internal Server Error', { status: 500, body: FEED }],
    ['it answered HTTP 304 Not Modified', { status: 304 }],
  ])('fails because %s', async (reason, answer) => {
    const { url } = await serve(() => answer);
    expect(await read(feed(url))).toEqual({ ok: false, reason });
  });

  it('fails when the connection breaks halfway', async () => {
    const { url } = await serve((_request, response) => {
      response.write(FEED, () => response.destroy());
    });
    expect(await read(feed(url))).toEqual({
      ok: false,
      reason: 'the connection failed (ECONNRESET)',
    });
  });

  it('stops at the signal', async () => {
    const limit = new AbortController();
    const { url } = await serve((_request, response) => {
      response.write('<rss>', () => limit.abort());
    });
    expect(await read(feed(url), {}, { signal: limit.signal })).toEqual({
      ok: false,
      reason: 'time ran out',
    });
  });

  it('names a variable that is not set, and never a value', async () => {
    expect((await read(feed('${FEED_URL}'))).reason).toContain('FEED_URL is not set');
    const { reason } = await read(feed('${FEED_URL}'), {}, { env: { FEED_URL: 'hunter2' } });
    expect(reason).toBe('it could not be read (ERR_INVALID_URL)');
  });

  it.each([
    [{ 'retry-after': '7' }, 7000],
    [{ 'retry-after': new Date(NOW + 9000).toUTCString() }, 9000],
    [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': NOW / 1000 + 30 }, 30_000],
    [{}, 60_000],
  ])('waits as %j asks', async (headers, ms) => {
    const sleep = vi.fn(async () => undefined);
    const { url } = await serve(() => (sleep.mock.calls.length ? FEED : { status: 429, headers }));
    expect(titles(await read(feed(url), {}, { sleep }))).toEqual(['One']);
    expect(sleep.mock.calls.map(([asked]) => asked)).toEqual([ms]);
  });

  it('hands a long wait back to the caller', async () => {
    const { url } = await serve(() => ({ status: 429, headers: { 'retry-after': '3600' } }));
    expect(await read(feed(url))).toEqual({
      ok: false,
      reason: 'its rate limit was reached',
      retryAfterMs: 3_600_000,
    });
  });
});

describe('with an allow-list', () => {
  it.each([
    '10.1.2.3',
    '127.0.0.2',
    '169.254.1.1',
    '172.16.0.1',
    '192.168.1.1',
    '100.64.0.1',
    '0.0.0.0',
    '224.0.0.1',
    '::1',
    '::',
    'fe80::1',
    'fd00::1',
    '::ffff:10.0.0.1',
    '::a00:1',
    '64:ff9b::a00:1',
    '2002:a00:1::',
  ])('%s is not public', (address) => expect(isPublic(address)).toBe(false));

  it('keeps only the addresses that are public or listed', async () => {
    const mixed = async () => ['10.0.0.1', '10.0.0.2', '93.184.216.34', '2606:2800::1'];
    const usable = await checkedAddresses(new URL('https://a.test'), ['a.test', '10.0.0.2'], {
      resolve: mixed,
    });
    expect(usable).toEqual(['10.0.0.2', '93.184.216.34', '2606:2800::1']);
  });

  it('refuses a listed name that leads to an unlisted private address', async () => {
    const { port, requests } = await serve(() => FEED);
    const { reason } = await read(
      feed(`http://a.test:${port}`),
      {},
      { allow: ['a.test'], resolve },
    );
    expect(reason).toBe('a.test leads to a private address that is not on the allow-list');
    expect(requests).toEqual([]);
  });

  it('connects to the address that it checked, and checks each redirect', async () => {
    const { port, requests } = await serve(() => redirect(`http://b.test:${port}`));
    const context = { allow: ['a.test', '127.0.0.1'], resolve };
    expect((await read(feed(`http://a.test:${port}`), {}, context)).reason).toBe(
      'b.test is not on the allow-list',
    );
    expect(requests.map(({ headers }) => headers.host)).toEqual([`a.test:${port}`]);
  });

  it('reads no reference in the URL', async () => {
    const { url, requests } = await serve(() => FEED);
    const context = { allow: ['127.0.0.1'], env: { KEY: 'k' } };
    expect((await read(feed(`${url}/?\${KEY}`), {}, context)).ok).toBe(false);
    expect(requests).toEqual([]);
  });

  it('has a proxy tunnel to the checked address', async () => {
    const site = await serve(() => FEED);
    const proxy = await serve(() => FEED);
    const tunnels = [];
    proxy.server.on('connect', ({ url }, socket) => {
      tunnels.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(site.port, '127.0.0.1')).pipe(socket);
    });
    vi.stubEnv('http_proxy', proxy.url);
    vi.stubEnv('no_proxy', 'other.test');
    const source = feed(`http://a.test:${site.port}/feed`);

    expect(titles(await read(source, {}, { allow: ['a.test', '127.0.0.1'], resolve }))).toEqual([
      'One',
    ]);
    expect(tunnels).toEqual([`127.0.0.1:${site.port}`]);
    expect(site.requests[0].headers.host).toBe(`a.test:${site.port}`);

    await read(source);
    expect(proxy.requests.map(({ url }) => url.href)).toEqual([source.url]);
  });
});
