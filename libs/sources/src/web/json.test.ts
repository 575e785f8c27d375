import { expect, it } from 'vitest';
import { json, read, serve, titles } from '../sources.fixture.js';

it('reads items by their paths, over several pages', async () => {
  const row = (n) => ({
    data: { rows: [{ n, about: { name: `Row ${n}` }, link: `/rows/${n}`, date: '2026-03-09' }] },
  });
  const { url } = await serve(({ url }) =>
    url.search ? json(row(2)) : json(row(1), { link: '</?page=2>; rel="next"' }),
  );
  const { items } = await read({
    kind: 'json',
    url,
    items: { path: 'data.rows', id: 'n', title: 'about.name' },
  });
  expect(items).toEqual(
    [1, 2].map((n) => ({
      id: `${n}`,
      title: `Row ${n}`,
      url: `${url}/rows/${n}`,
      at: '2026-03-09T00:00:00.000Z',
    })),
  );
});

it('tells entries apart whose ids are too long for a number', async () => {
  const { url } = await serve(
    () => '[{"id":9007199254740992,"name":"A"},{"id":9007199254740993,"name":"B"}]',
  );
  expect(titles(await read({ kind: 'json', url }))).toEqual(['A', 'B']);
});

it('compares figures with the last run', async () => {
  let body = { rate: 0.1, queue: [1, 2] };
  const { url } = await serve(() => json(body));
  const source = { kind: 'json', url, figures: { 转化率: 'rate', Waiting: '$.queue.length' } };
  const first = await read(source);
  expect(titles(first)).toEqual(['转化率: 0.1', 'Waiting: 2']);
  body = { rate: '0.3', queue: [3, 4] };
  const second = await read(source, first);
  expect(second.items).toMatchObject([{ title: '转化率: 0.1 → 0.3 (+0.2)', figure: 0.3 }]);
  expect((await read(source, second)).items).toEqual([]);
});

it.each([
  ['<html>Sign in</html>', {}, 'the answer is not JSON'],
  ['{"ok":false,"rows":[]}', { items: { path: 'rows' } }, 'the answer says that it failed'],
  ['{"error":"expired"}', { items: { path: 'rows' } }, 'the answer has no list at rows'],
  ['[{"a":1}]', { items: { id: 'b' } }, 'no entry has b'],
  ['{"count":null}', { figures: { Count: 'count' } }, 'the answer has no number at count'],
])('fails on %s', async (body, picked, reason) => {
  const { url } = await serve(() => body);
  expect(await read({ kind: 'json', url, ...picked })).toEqual({ ok: false, reason });
});

it('gives its reasons in the language that is asked for', async () => {
  const inChinese = ({ url }) => read({ kind: 'json', url }, {}, { language: 'zh' });
  const broken = await serve(() => ({ status: 500 }));
  expect(await inChinese(broken)).toEqual({ ok: false, reason: '对方返回 HTTP 500' });

  const endless = await serve(() => json([], { link: `<${endless.url}/more>; rel="next"` }));
  expect(await inChinese(endless)).toMatchObject({ ok: true, incomplete: '只读了前 10 页' });
});
