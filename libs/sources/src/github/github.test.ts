import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { recheck } from '../index.js';
import { contextWith, emulator, json, NOW, read, serve, titles } from '../sources.fixture.js';

const states = async (source, ids, context) =>
  [...(await recheck(source, ids, contextWith(context))).values()].map(
    (item) => item.state ?? item,
  );

describe('on the emulator', () => {
  let github;
  beforeAll(async () => {
    github = await emulator('github', {
      tokens: { ann: { login: 'ann', scopes: ['repo'] }, bob: { login: 'bob', scopes: ['repo'] } },
      github: { users: [{ login: 'ann' }, { login: 'bob' }] },
    });
  });
  afterAll(() => github.close());

  async function api(method, path, body) {
    const headers = { authorization: 'Bearer ann', 'content-type': 'application/json' };
    const response = await fetch(`${github.url}/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    expect(response.status).toBeLessThan(300);
    return response.json();
  }
  async function repository(name, include, more = {}) {
    await api('POST', 'user/repos', { name, auto_init: true, ...more });
    return { kind: 'github', repo: `ann/${name}`, include, token: 'ann', apiUrl: github.url };
  }

  it('reads every page of issues, and sees them change and close', async () => {
    const source = await repository('shop', ['issues', 'runs']);
    const { memo: whileEmpty } = await read(source);
    for (let n = 1; n <= 105; n++)
      await api('POST', 'repos/ann/shop/issues', { title: `Bug ${n}` });
    const { items } = await read(source, { since: 0 });
    expect(items).toHaveLength(105);
    expect((await read(source)).items).toHaveLength(100);
    expect((await read(source, { memo: whileEmpty })).items).toHaveLength(105);
    expect(items[0]).toMatchObject({
      id: 'issue/1',
      title: '#1 Bug 1',
      state: 'open',
      url: `${github.url}/ann/shop/issues/1`,
    });
    expect((await read(source, { since: Date.parse(items.at(-1).at) + 1 })).items).toEqual([]);

    await api('PATCH', 'repos/ann/shop/issues/1', { state: 'closed' });
    await api('PATCH', 'repos/ann/shop/issues/2', { title: 'Worse' });
    await api('POST', 'repos/ann/shop/issues/3/comments', { body: 'Me too' });
    const now = await recheck(
      source,
      ['issue/1', 'issue/2', 'issue/3', 'issue/999', '../x'],
      contextWith(),
    );
    expect([...now.values()].map((item) => item.state ?? item)).toEqual([
      'closed',
      'open',
      'open',
      'gone',
      'unconfirmed',
    ]);
    expect(now.get('issue/2').version).not.toBe(items[1].version);
    expect(now.get('issue/3').version).toBe(items[2].version);
  });

  it('reads pull requests, and review requests until they are withdrawn', async () => {
    const source = { ...(await repository('app', ['pulls', 'reviews'])), token: 'bob' };
    const { object } = await api('GET', 'repos/ann/app/git/ref/heads/main');
    for (const head of ['one', 'two']) {
      await api('POST', 'repos/ann/app/git/refs', { ref: `refs/heads/${head}`, sha: object.sha });
      await api('POST', 'repos/ann/app/pulls', { title: head, head, base: 'main' });
    }
    await api('POST', 'repos/ann/app/pulls/2/requested_reviewers', { reviewers: ['bob'] });
    expect(titles(await read(source, { since: 0 }))).toEqual(['PR #1 one', 'PR #2 → bob: two']);

    await api('DELETE', 'repos/ann/app/pulls/2/requested_reviewers', { reviewers: ['bob'] });
    expect(await states(source, ['pull/1', 'review/2'])).toEqual(['open', 'closed']);

    await api('PUT', 'repos/ann/app/pulls/1/merge', {});
    await api('PATCH', 'repos/ann/app/pulls/2', { state: 'closed' });
    const [merged, closed] = (await recheck(source, ['pull/1', 'pull/2'], contextWith())).values();
    expect(merged).toMatchObject({ state: 'closed', isMerged: true });
    expect(closed).toMatchObject({ state: 'closed' });
    expect(closed).not.toHaveProperty('isMerged');
  });

  it('does not take a repository that it may not see for an empty one', async () => {
    const source = { ...(await repository('secret', ['issues'], { private: true })), token: 'bob' };
    expect((await read(source)).ok).toBe(false);
    expect(await states(source, ['issue/1'])).toEqual(['unconfirmed']);
    expect(await states({ ...source, repo: 'ann/none' }, ['issue/1'])).toEqual(['unconfirmed']);
  });
});

describe('where the emulator cannot go', () => {
  const at = (minutes) => new Date(NOW - 86_400_000 + minutes * 60_000).toISOString();
  const dated = (n) => ({
    html_url: `https://example.com/${n}`,
    created_at: at(n),
    updated_at: at(n),
  });
  const issue = (number) => ({ ...dated(number), number, title: 'T', state: 'open' });
  const sourceAt = ({ url }, ...include) => ({
    kind: 'github',
    repo: 'a/b',
    include,
    apiUrl: `${url}/api/v3`,
    token: 't',
  });
  const MORE = { link: '</api/v3/more>; rel="next"' };

  it('names an expired token', async () => {
    const server = await serve(() => ({ status: 401 }));
    expect((await read(sourceAt(server, 'issues'))).reason).toBe(
      'GitHub refused the token (HTTP 401)',
    );
    expect(server.requests[0].url.pathname).toBe('/api/v3/repos/a/b/issues');
  });

  it('keeps nothing newer than the point at which a rate limit stopped it', async () => {
    const limited = {
      status: 403,
      headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': NOW / 1000 + 3000 },
    };
    const server = await serve(({ url }) => {
      if (url.pathname.endsWith('pulls')) return json([issue(9), issue(2)]);
      if (url.searchParams.get('since') !== at(0)) return limited;
      return json([issue(1), { ...issue(2), pull_request: {} }, issue(3)], MORE);
    });
    const reading = await read(sourceAt(server, 'issues', 'pulls'), { since: Date.parse(at(0)) });
    expect(titles(reading)).toEqual(['#1 T', 'PR #2 T', '#3 T']);
    expect(reading.incomplete).toBe('its rate limit was reached');
  });

  it('misses no issue when another changes between two pages', async () => {
    const issues = [1, 2, 3, 4, 5].map(issue);
    const server = await serve(({ url }) => {
      const list = issues.filter(({ updated_at }) => updated_at >= url.searchParams.get('since'));
      if (server.requests.length === 1) issues.push({ ...issues.shift(), updated_at: at(6) });
      return json(list.slice(0, 2), list.length > 2 ? MORE : {});
    });
    const { items } = await read(sourceAt(server, 'issues'), { since: 0 });
    expect(items.map(({ id }) => id)).toEqual([2, 3, 4, 5, 1].map((n) => `issue/${n}`));
  });

  it('holds a failed run open until its branch has run again', async () => {
    const run = (id, conclusion) => ({
      ...dated(id),
      id,
      conclusion,
      workflow_id: 7,
      name: 'CI',
      head_branch: 'main',
    });
    const runs = [run(1, 'failure')];
    const server = await serve(({ url }) => {
      const status = url.searchParams.get('status');
      if (status === null) return json(runs[0]);
      return json({
        workflow_runs: runs.filter(({ conclusion }) => [conclusion, 'completed'].includes(status)),
      });
    });
    const source = sourceAt(server, 'runs');
    expect((await read(source, { since: 0 })).items).toMatchObject([
      { id: 'run/1', title: '✗ CI (main)', state: 'open' },
    ]);
    runs.push(run(2, 'cancelled'));
    expect(await states(source, ['run/1'])).toEqual(['open']);
    expect(await states(source, ['run/1'], { now: () => NOW + 7 * 86_400_000 })).toEqual([
      'closed',
    ]);
    runs.push(run(3, 'success'));
    expect(await states(source, ['run/1'])).toEqual(['closed']);
  });
});
