import { describe, expect, it } from 'vitest';
import { checkedAddresses } from '../http/guard.js';
import { contextWith, serve } from '../sources.fixture.js';
import { readLink } from './link.js';

const read = (url, more) => readLink(url, contextWith({ allow: ['127.0.0.1'], ...more }));
const typed = (type, body) => ({ headers: { 'content-type': type }, body });
const redirect = (location, headers) => ({ status: 302, headers: { location, ...headers } });
const readAnswer = async (answer, more) => read((await serve(() => answer)).url, more);

/** 你好世界 */
const GBK = Buffer.from('c4e3bac3cac0bde7', 'hex');

describe('a page', () => {
  it('gives its title and its main content, even with tags left out', async () => {
    const sentence = 'The release moves to Friday, since the migration needs one more night. ';
    const html = `<!doctype html><title>Release notes</title><script>track()</script>
      <nav><a href="/">Home</a> <a href="/jobs">Jobs</a></nav>
      <article><p>${sentence.repeat(8)}<p hidden>Planted<p>Use Vec&lt;T&gt; &amp; smile.</article>
      <footer>Cookies</footer>`;
    expect(await readAnswer(typed('text/html', html))).toEqual({
      title: 'Release notes',
      text: `${sentence.repeat(8).trim()}\nUse Vec<T> & smile.`,
    });
  });

  it('keeps the list of a page that is no article', async () => {
    const stories = Array.from({ length: 30 }, (_, index) => `Story number ${index}`);
    const rows = stories.map((story) => `<div><a href="/story">${story}</a></div>`).join('');
    const html = `${rows}<p>${'We are a news site, and we like it. '.repeat(15)}`;
    const { text } = await readAnswer(typed('text/html', html));
    expect(text.split('\n')).toEqual(expect.arrayContaining(stories));
  });

  it('is read as GBK if it is not UTF-8 and declares nothing', async () => {
    const page = Buffer.concat([Buffer.from('<p>'), GBK]);
    expect((await readAnswer(typed('text/html', page))).text).toBe('你好世界');
  });

  it('says so when only a browser could show it', async () => {
    const shell = typed('text/html', '<div id="app"></div><script src="app.js"></script>');
    await expect(readAnswer(shell)).rejects.toThrow('until a browser runs its scripts');
  });

  it('holds up nothing else however hard it is to parse, and ends at the signal', async () => {
    const limit = new AbortController();
    const { url } = await serve(({ url }) =>
      typed('text/html', url.pathname === '/deep' ? '<div>'.repeat(1_000_000) : '<p>Next'),
    );
    const deep = read(`${url}/deep`, { signal: limit.signal }).catch((error) => error);
    expect((await readAnswer(typed('text/plain', 'Meanwhile'))).text).toBe('Meanwhile');
    limit.abort();
    expect(await deep).toBeInstanceOf(Error);
    expect((await read(url)).text).toBe('Next');
  });
});

it.each([
  ['text/plain; charset=big5', Buffer.from('a741a66e', 'hex'), '你好'],
  ['application/octet-stream', GBK, '你好世界'],
  ['application/json', '{"a":"<b>"}', '{"a":"<b>"}'],
])('reads %s as text', async (type, body, text) => {
  expect(await readAnswer(typed(type, body))).toEqual({ text });
});

it.each([
  [{ status: 404 }, 'HTTP 404'],
  [{ status: 429 }, 'rate limit'],
  [{ body: Buffer.alloc(11 * 2 ** 20) }, 'limit of 10 MB'],
  [typed('application/pdf', '%PDF-1.4 cut short'), 'The PDF is damaged'],
])('names the cause of failure %#', async (answer, cause) => {
  await expect(readAnswer(answer)).rejects.toThrow(cause);
});

it('sends no cookie back after a redirect', async () => {
  const { url, requests } = await serve(({ url }) =>
    url.pathname === '/' ? redirect('/next', { 'set-cookie': 'a=b' }) : { status: 404 },
  );
  await expect(read(url)).rejects.toThrow('404');
  expect(requests[1].headers).not.toHaveProperty('cookie');
  expect(requests[1].headers).not.toHaveProperty('authorization');
});

describe('the guard', () => {
  const resolve = async () => ['127.0.0.1'];

  it("keeps even a member's link from a private address", async () => {
    const { url, requests } = await serve(() => 'private');
    await expect(read(url, { allow: [], anyPublicHost: true })).rejects.toThrow('fromChat.allow');
    expect(requests).toEqual([]);
  });

  it.each([
    [true, 'private address'],
    [false, 'not on the allow-list'],
  ])('checks a redirect, and does not repeat its host', async (anyPublicHost, cause) => {
    const inner = await serve(() => 'private');
    const answer = redirect(`http://planted-words.test:${inner.port}/`);
    const { message } = await readAnswer(answer, { anyPublicHost, resolve }).catch(
      (error) => error,
    );
    expect(message).toContain(cause);
    expect(message).not.toContain('planted');
    expect(inner.requests).toEqual([]);
  });

  it("gives a member's link the public addresses of any host", async () => {
    const both = { anyPublicHost: true, resolve: async () => ['127.0.0.1', '93.184.216.34'] };
    const url = new URL('https://example.com');
    expect(await checkedAddresses(url, [], both)).toEqual(['93.184.216.34']);
  });
});
