import { Item } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { instantOf } from '../dates.js';
import { NOW, read, rss, serve, titles } from '../sources.fixture.js';

const dated = (title, at) =>
  `<title>${title}</title><pubDate>${new Date(at).toUTCString()}</pubDate><guid>${title}</guid>`;

async function readOnce(answer, position = {}) {
  const { url } = await serve(() => answer);
  return { url, ...(await read({ kind: 'feed', url: `${url}/blog/feed?key=k` }, position)) };
}

const [before, after] = rss('<title>@</title>').split('@');
const inGbk = (prolog) =>
  Buffer.concat([Buffer.from(prolog + before), Buffer.from('d0c2cec5', 'hex'), Buffer.from(after)]);

it.each([
  ['GBK in the declaration', inGbk('<?xml version="1.0" encoding="GBK"?>')],
  [
    'GB2312 in the header',
    { headers: { 'content-type': 'text/xml; charset=gb2312' }, body: inGbk('') },
  ],
  ['UTF-16 with a mark', Buffer.from(`\ufeff${before}新闻${after}`, 'utf16le')],
  ['UTF-8 with a mark and a blank line', `\ufeff\r\n<?xml version="1.0"?>${before}新闻${after}`],
  [
    'RSS 1.0',
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"><channel><title>N</title></channel><item><title>新闻</title></item></rdf:RDF>',
  ],
  [
    'JSON Feed',
    JSON.stringify({
      version: 'https://jsonfeed.org/version/1.1',
      title: 'N',
      items: [{ id: '1', title: '新闻' }],
    }),
  ],
])('reads %s', async (_name, answer) => expect(titles(await readOnce(answer))).toEqual(['新闻']));

it('reads Atom, with its base and its markup', async () => {
  const { url, items } =
    await readOnce(`<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/posts/"><entry><id>1</id>
    <title type="html">A &lt;b&gt;bold&lt;/b&gt; step</title><link rel="edit" href="edit"/><link href="one"/>
    <updated>2026-03-09T10:00:00+08:00</updated><summary>More</summary></entry></feed>`);
  expect(items).toMatchObject([
    {
      title: 'A bold step',
      url: `${url}/posts/one`,
      at: '2026-03-09T02:00:00.000Z',
      detail: 'More',
    },
  ]);
});

it('gives words and links that can be stored and shown', async () => {
  const { url, items } = await readOnce(
    rss(
      '<title>Vec&lt;T&gt; &amp; a\0b</title><link>#part</link>',
      '<title><![CDATA[<i>Q</i> &amp; A<script>x()</script>]]></title><link>javascript:x()</link>',
      `<description>${'😀'.repeat(400)}</description><link>https://me:pw@example.com/a</link>`,
    ),
  );
  expect(items.map((item) => Item.parse(item)).map(({ title, url }) => [title, url])).toEqual([
    ['Vec<T> & a b', `${url}/blog/feed#part`],
    ['Q & A<script>x()</script>', undefined],
    [`${'😀'.repeat(149)}…`, 'https://example.com/a'],
  ]);
});

it('knows entries without ids in any order, also when they share a link', async () => {
  const entries = [
    '<title>A</title><link>/</link>',
    '<title>B</title><link>/</link>',
    '<title>C</title>',
  ];
  const ids = async (list) => (await readOnce(rss(...list))).items.map(({ id }) => id).sort();
  expect(new Set(await ids(entries)).size).toBe(3);
  expect(await ids(entries.toReversed())).toEqual(await ids(entries));
});

it.each([
  ['Mon, 09 Mar 2026 10:00:00 +0800', '2026-03-09T02:00'],
  ['Mon, 9 Mar 26 10:00 EST', '2026-03-09T15:00'],
  ['Mon, 09 Mar 2026 10:00:00', '2026-03-09T10:00'],
  ['2026-03-09 10:00:00  +0800', '2026-03-09T02:00'],
  ['2026-03-09T10:00:00', '2026-03-09T10:00'],
  ['2026-03-09', '2026-03-09T00:00'],
  ['2026年3月9日 星期一 10：00', '2026-03-09T10:00'],
  ['Mon, 09 Mar 2026 10:00:00 CEST', '2026-03-09T08:00'],
  ['Mon, 09 Mar 2026 10:00:00 JST', '2026-03-09T01:00'],
  ['Mon Mar 09 10:00:00 AEDT 2026', '2026-03-08T23:00'],
  ['Monday, March 9th, 2026 at 10:00 PM CET', '2026-03-09T21:00'],
  ['2026-03-09 10:00:00 +0800 CST', '2026-03-09T02:00'],
  ['2026-03-09T10:00:00.123456+08:00', '2026-03-09T02:00'],
  ['20260309T100000Z', '2026-03-09T10:00'],
  ['mar, 06 ene 2026 10:00:00 +0100', '2026-01-06T09:00'],
  ['lun., 02 févr. 2026 10:00:00 +0100', '2026-02-02T09:00'],
  ['Mo, 09 Mrz 2026 10:00:00 MEZ', '2026-03-09T09:00'],
  ['Пн, 09 марта 2026 10:00:00 +0300', '2026-03-09T07:00'],
  ['周一, 09 3月 2026 10:00:00 +0800', '2026-03-09T02:00'],
  ['2026/3/9 下午 3:00:00', '2026-03-09T15:00'],
  ['02.03.2026 10:00', '2026-03-02T10:00'],
  ['25/02/2026', '2026-02-25T00:00'],
  ['02/03/2026', undefined],
  ['Tue, 10 Mar 2026 15:00:00 GMT', '2026-03-10T15:00'],
  ['1773050400', '2026-03-09T10:00'],
  ['2099-01-01T00:00:00Z', undefined],
  ['Thu, 01 Jan 1970 00:00:00 GMT', undefined],
  ['yesterday', undefined],
  ['issue 12', undefined],
])('reads the date %s', (written, at) => expect(instantOf(written, NOW)?.slice(0, 16)).toBe(at));

it('drops an early entry only if the last read saw it', async () => {
  const known = [
    dated('old', '2026-01-01'),
    dated('recent', '2026-03-09'),
    '<title>undated</title>',
  ];
  const since = Date.parse('2026-03-08');
  const first = await readOnce(rss(...known), { since });
  expect(titles(first)).toEqual(['recent', 'undated']);

  const emptied = await readOnce(rss(), { since, memo: first.memo });
  expect(emptied.items).toEqual([]);
  const later = rss(...known, dated('backdated', '2025-06-01'), dated('future', '2030-01-01'));
  expect(titles(await readOnce(later, { since, memo: emptied.memo }))).toEqual([
    'backdated',
    'recent',
    'undated',
    'future',
  ]);
});

it('reads a long backlog over several runs, with no gap', async () => {
  const body = rss(
    ...Array.from({ length: 1500 }, (_, index) => dated(index, NOW - index * 3_600_000)),
  );
  const answer = { headers: { etag: '"1"' }, body };
  const first = await readOnce(answer, { since: 0 });
  expect(first.incomplete).toBe('only the first 1000 of 1500 items were read');
  expect(first.memo).not.toContain('etag');
  const second = await readOnce(answer, {
    since: Date.parse(first.items.at(-1).at),
    memo: first.memo,
  });
  expect(second.incomplete).toBeUndefined();
  expect(second.items).toHaveLength(501);
  expect(new Set([...titles(first), ...titles(second)]).size).toBe(1500);
  expect(second.memo.length).toBeLessThan(10_000);
});

it('reads a feed of 10 MB', async () => {
  const entry = (index) =>
    `<title>${index}</title><description><![CDATA[${'word '.repeat(100_000)}]]></description>`;
  expect(
    (await readOnce(rss(...Array.from({ length: 20 }, (_, index) => entry(index))))).items,
  ).toHaveLength(20);
});

it('asks only for what has changed', async () => {
  const { url } = await serve(({ headers }) =>
    headers['if-none-match'] === '"1"'
      ? { status: 304 }
      : { headers: { etag: '"1"' }, body: rss('<title>A</title>') },
  );
  const { memo } = await read({ kind: 'feed', url });
  expect(await read({ kind: 'feed', url }, { memo })).toEqual({ ok: true, items: [], memo });
});

it.each([
  ['<!DOCTYPE html><html><body><form>Sign in</form></body></html>', 'a web page, not a feed'],
  ['', 'not a valid feed'],
  ['{"error":"no"}', 'not a valid feed'],
  [rss('<title>A</title>', '<title>B</title>').slice(0, -50), 'not a valid feed'],
  [rss('<title>A</title>').replace('</channel></rss>', ''), 'not a valid feed'],
])('does not take %j for a quiet day', async (body, what) => {
  expect(await readOnce(body)).toMatchObject({ ok: false, reason: `the answer is ${what}` });
});
