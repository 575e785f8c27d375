import { Source } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { parseYaml } from '../yaml-file.js';
import { allowedHost, source } from './sources.js';

const parse = (yaml) => source.safeParse(parseYaml('employee.yaml', yaml).value);
const url = 'https://example.com/a';

it.each([
  [`{ kind: Feed, url: "${url}" }`, { kind: 'feed', url }],
  [
    '{ kind: github, repo: "https://github.com/acme/shop" }',
    { kind: 'github', repo: 'acme/shop', include: ['issues', 'pulls'] },
  ],
  [
    '{ kind: github, repo: acme/shop, include: reviews, reviewer: "@ann" }',
    { kind: 'github', repo: 'acme/shop', include: ['reviews'], reviewer: 'ann' },
  ],
  ['{ kind: slack, channel: "#ops" }', { kind: 'slack', channel: 'ops' }],
  [
    `{ kind: json, url: "${url}", items: data.rows }`,
    { kind: 'json', url, items: { path: 'data.rows' } },
  ],
  ['{ kind: command, command: [df, -h] }', { kind: 'command', command: ['df', '-h'] }],
  [
    `{ kind: mcp, server: { url: "${url}" }, tool: alerts, arguments: '{"limit": 5}' }`,
    { kind: 'mcp', server: { url, headers: {} }, tool: 'alerts', arguments: { limit: 5 } },
  ],
  ['{ kind: task, executor: ops, goal: Look }', { kind: 'task', executor: 'ops', goal: 'Look' }],
  ['{ kind: own }', { kind: 'own', include: ['commitments', 'tasks', 'spend'] }],
])('reads %s', (yaml, expected) => expect(Source.parse(parse(yaml).data)).toEqual(expected));

it.each([
  ['{ kind: fed }', 'kind', 'feed'],
  ['{ url: x }', 'kind', 'is missing'],
  ['{ kind: feed }', 'url', 'is missing'],
  ['{ kind: github, repo: shop }', 'repo', 'such as acme/shop'],
  ['{ kind: github, repo: a/b, include: reviews }', 'reviewer', 'need a GitHub login'],
  ['{ kind: github, repo: a/b, token: hunter2 }', 'token', 'expected a reference'],
  [
    `{ kind: page, url: "${url}", headers: { X-Api-Key: hunter2 } }`,
    'headers.X-Api-Key',
    'expected a reference',
  ],
  [
    `{ kind: mcp, tool: t, server: { url: "${url}", headers: { Authorization: hunter2 } } }`,
    'server.headers.Authorization',
    'expected a reference',
  ],
  [
    '{ kind: command, command: df, env: { API_TOKEN: hunter2 } }',
    'env.API_TOKEN',
    'expected a reference',
  ],
  ['{ kind: mcp, tool: t, server: { url: nowhere } }', 'server.url', 'http://'],
  ['{ kind: command, command: df, pool: a.b }', 'pool', 'expected up to 64'],
  [`{ kind: mcp, tool: t, server: { url: "${url}" }, sandbox: false }`, 'sandbox', 'no program'],
  [
    '{ kind: command, command: df, sandbox: { hosts: a.cn, credentials: { TOKEN: a.cn } } }',
    'sandbox.credentials.TOKEN',
    "a variable in the program's env",
  ],
  ['{ kind: command, command: df -h }', 'command', 'a list of the program'],
])('refuses %s', (yaml, path, words) => {
  const { issues } = parse(yaml).error;
  expect(issues.map((issue) => issue.path.join('.'))).toEqual([path]);
  expect(issues[0].message).toContain(words);
  expect(issues[0].message).not.toContain('hunter2');
});

it('takes hosts for an allow-list, and nothing wider or narrower', () => {
  const read = (typed) => allowedHost.safeParse(typed).data;
  expect(['Example.com', '*.example.com', '::1'].map(read)).toEqual([
    'example.com',
    '*.example.com',
    '[::1]',
  ]);
  for (const typed of ['*', url, 'example.com:8080', '10.0.0.0/8', '*.0.0.1', ''])
    expect(read(typed)).toBeUndefined();
});
