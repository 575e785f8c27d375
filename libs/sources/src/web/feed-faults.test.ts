import { describe, expect, it } from 'vitest';
import { read, rss, sample, serve, titles } from '../sources.fixture.js';

const now = () => Date.parse('2026-10-01');
const atom = (entry) =>
  `<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>urn:1</id>${entry}</entry></feed>`;
const jsonFeed = (item) =>
  JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', items: [{ id: '1', ...item }] });

async function readOnce(body, position = {}, kind = 'feed') {
  const { url } = await serve(() => body);
  return read({ kind, url }, position, { now });
}

/** The titles that each version of a feed adds to a ledger. */
async function newsIn(versions, { ledger = new Set(), memo } = {}) {
  const news = [];
  for (const body of versions) {
    const reading = await readOnce(body, { memo });
    news.push(reading.items.filter(({ id }) => !ledger.has(id)).map(({ title }) => title));
    for (const { id } of reading.items) ledger.add(id);
    memo = reading.memo;
  }
  return news;
}

const entry = (guid, title, link, day) =>
  [
    guid && `<guid isPermaLink="false">${guid}</guid>`,
    `<title>${title}</title>`,
    link && `<link>${link.includes(':') ? link : `https://notes.example/${link}`}</link>`,
    day && `<pubDate>${day} Sep 2026 08:00:00 GMT</pubDate>`,
  ].join('');

it.each([
  [
    sample('feed-title-tags-a.xml'),
    ['Lazy loading for <img> is here', 'Why <script> blocks drawing, and how </script> ends it'],
  ],
  [
    rss('<title><![CDATA[<br> or <p>? It&#8217;s <b>both</b>]]></title>'),
    ['<br> or <p>? It’s both'],
  ],
  [rss('<title>From &lt;b&gt; to &lt;/b&gt;</title>'), ['From <b> to </b>']],
  [atom('<title type="text">&lt;b&gt;x&lt;/b&gt; &amp;amp;</title>'), ['<b>x</b> &amp;']],
  [atom('<title type="html">A &amp;lt;div&amp;gt; &lt;i&gt;x&lt;/i&gt;</title>'), ['A <div> x']],
  [jsonFeed({ title: 'Close it with </p>' }), ['Close it with </p>']],
  [sample('feed-bare-lt-a.xml'), ['Latency report', 'Disk report']],
  ...[
    'p99 <20 ms',
    'a<b',
    'x <= y > z',
    'I <3 R&D',
    'Why <?php',
    'The <title> tag',
    'End with </p>',
    '<!x',
    '价格<成本',
  ].map((title) => [rss(`<title>${title}</title>`, '<title>Next</title>'), [title, 'Next']]),
  [sample('feed-charset-b.xml'), ['仓库周五盘点']],
])('keeps the words of titles: %#', async (body, expected) =>
  expect(titles(await readOnce(body))).toEqual(expected),
);

it.each([
  ['atom:link in RSS', sample('feed-link-a.xml')],
  [
    'an enclosure',
    rss('<title>A</title><enclosure url="https://notes.example/12" type="audio/mpeg"/>'),
  ],
  [
    'a related link',
    atom('<link rel="edit" href="/e"/><link rel="related" href="https://notes.example/12"/>'),
  ],
  ['external_url', jsonFeed({ title: 'A', external_url: 'https://notes.example/12' })],
])('finds a link in %s', async (_name, body) =>
  expect((await readOnce(body)).items).toMatchObject([{ url: 'https://notes.example/12' }]),
);

it.each([
  '<author>Bo <bo@notes.example></author>',
  '<x:note>Vec<T> <br></x:note>',
  `<description>${'<br>'.repeat(500)}</description>`,
  '<enclosure url="https://notes.example/a.mp3">',
])('loses no link or entry to a tag that is never closed: %#', async (field) => {
  const link = '<link>https://notes.example/1</link>';
  const { items } = await readOnce(rss(`<title>A</title>${field}${link}`, '<title>B</title>'));
  expect(items).toMatchObject([{ title: 'A', url: 'https://notes.example/1' }, { title: 'B' }]);
});

it('reads dates in Portuguese, and says when it cannot read dates', async () => {
  const reading = await readOnce(sample('feed-dates-a.xml'));
  expect(reading.items.at(-1)).toMatchObject({ title: 'Day 12', at: '2026-09-12T11:00:00.000Z' });
  expect(reading.unordered).toBeUndefined();
  const unread = await readOnce(rss('<title>A</title><pubDate>last Tuesday</pubDate>'));
  expect(unread.unordered).toContain('dates could not be read');
});

describe('bytes that are not of the character set', () => {
  const cause = expect.stringContaining('character set');

  it('fail a feed or a page that has nothing else', async () => {
    const failure = { ok: false, reason: cause };
    expect(await readOnce(sample('feed-charset-a.xml'))).toMatchObject(failure);
    const page = Buffer.from('<html><p>Réunion déplacée</p></html>', 'latin1');
    expect(await readOnce(page, {}, 'page')).toMatchObject(failure);
  });

  it('hold back only their entry, until it is mended or old', async () => {
    const text = rss(entry('b', 'Plain', 'b', 9), entry('a', 'Réunion', 'a', 1));
    const first = await readOnce(Buffer.from(text, 'latin1'));
    expect([titles(first), first.incomplete]).toEqual([['Plain'], cause]);

    const position = { since: Date.parse('2026-09-09'), memo: first.memo };
    expect((await readOnce(Buffer.from(text, 'latin1'), position)).incomplete).toBeUndefined();
    expect(titles(await readOnce(text, position))).toContain('Réunion');
  });
});

describe('which entries are news', () => {
  const seven = entry('g', 'Seven', '7', 1);
  const eight = entry('g', 'Eight', '8', 8);

  it('has both of two with one guid', async () => {
    const feed = sample('feed-same-guid-a.xml');
    expect(await newsIn([feed, feed])).toEqual([['Episode 7: Tunnels', 'Episode 8: Bridges'], []]);
  });

  it('has none whose guid alone has changed', async () => {
    const [one, two] = [1, 2].map((n) => sample(`feed-new-guids-a.${n}.xml`));
    expect((await newsIn([one, two, two, one])).slice(1)).toEqual([[], [], []]);
  });

  it.each([
    ['a guid is used again', [[seven], [eight, seven], [eight]], [['Eight'], []]],
    ['it takes the place of the other', [[seven], [eight], [seven]], [['Eight'], []]],
    ['it comes after a gap', [[seven], [entry('h', 'H', 'h', 2)], [eight]], [['H'], ['Eight']]],
    [
      'all have one guid and one link',
      [
        [entry('g', 'B', 'x'), entry('g', 'A', 'x')],
        [entry('g', 'C', 'x'), entry('g', 'B', 'x')],
      ],
      [['C']],
    ],
    ['a title is edited', [[seven], [entry('g', 'Seven!', '7', 2)]], [[]]],
    ['a title and its link are', [[seven], [entry('g', 'Seven!', '7b', 1)]], [[]]],
    [
      'a guid changes, and then the title',
      [[seven], [entry('h', 'Seven', '7', 1)], [entry('h', 'Seven!', '7', 1)]],
      [[], []],
    ],
    [
      'a site with no guids moves to https',
      [[entry('', 'A', 'http://notes.example/a')], [entry('', 'A', 'https://notes.example/a')]],
      [[]],
    ],
    [
      'a daily report has a new guid and date',
      [[seven], [entry('h', 'Seven', '7', 2)]],
      [['Seven']],
    ],
  ])('is right when %s', async (_name, versions, expected) => {
    const news = await newsIn(versions.map((entries) => rss(...entries)));
    expect(news.slice(1)).toEqual(expected);
  });

  // The ids and the memo are those that the first release stored for each file.
  it.each([
    [
      'feed-new-guids-a.1.xml',
      ['V5xt9nZjjR9fyrrg', 'N3FHRJbGiJ3ybJR2'],
      '{"seen":"dPcTynNF30tE"}',
      [],
    ],
    ['feed-link-a.xml', ['ZOiakrQGtA4BmGp2'], '{"seen":""}', []],
    ['feed-title-tags-a.xml', ['0Hfyj28ossJhEaoe', 'psAebR48eA5A9xgt'], '{"seen":""}', []],
    ['feed-same-guid-a.xml', ['pKojXMKmmIJTCcGA'], '{"seen":"xJ9wt5"}', ['Episode 8: Bridges']],
  ])('honours the ledger that was stored for %s', async (name, ids, memo, expected) => {
    const stored = { ledger: new Set(ids), memo };
    expect(await newsIn([sample(name), sample(name)], stored)).toEqual([expected, []]);
  });
});
