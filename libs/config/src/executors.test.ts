import { join } from 'node:path';
import { EmployeeConfig, policyOf } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { policyProblems } from './cross-checks.js';
import { folderWith, MINIMAL } from './folders.fixture.js';
import { loadEmployee } from './load.js';
import { parseEmployee } from './parse.js';
import { referencedSecrets } from './references.js';

const MODEL = 'model: { provider: openai, model: qwen, baseUrl: "http://127.0.0.1:8000/v1" }';

const yaml = (keys) => `${MINIMAL}executors: { x: { ${keys} } }`;
const parse = (keys) =>
  EmployeeConfig.parse({ ...parseEmployee('employee.yaml', yaml(keys)), files: {} });

it.each([
  [
    'kind: command, command: go',
    { keywords: [], pool: 'default', timeoutMs: 900_000, deadlineMs: 86_400_000 },
  ],
  [
    'kind: command, command: go, keywords: 发布, pool: my-laptop, timeout: 1h, deadline: 3d',
    { keywords: ['发布'], pool: 'my-laptop', timeoutMs: 3_600_000, deadlineMs: 259_200_000 },
  ],
  [
    'kind: command, preset: claude-code, env: { MAX_TOKENS: 5 }, verify: [npm, test]',
    {
      runner: { kind: 'acp', command: ['claude-agent-acp'], env: { MAX_TOKENS: '5' } },
      verify: { command: ['npm', 'test'] },
    },
  ],
  [
    `kind: Agent, ${MODEL}, verify: model, mcp: { a: { command: a }, b: { url: "http://b/" } }`,
    {
      verify: 'model',
      runner: { kind: 'agent', maxSteps: 20, mcp: { a: { env: {} }, b: { headers: {} } } },
    },
  ],
  [
    'kind: codex, workspace: ~/shop, commands: { hosts: registry.npmjs.org }',
    {
      runner: { kind: 'acp', preset: 'codex', commands: { hosts: ['registry.npmjs.org'] } },
      timeoutMs: 3_600_000,
      deadlineMs: 604_800_000,
    },
  ],
  ['kind: human, person: boss', { operations: { run: { level: 'L1' } } }],
  ['kind: employee, employee: bob', { operations: { run: { level: 'L3' } } }],
])('reads {%s}', (keys, stored) => {
  expect(parse(keys).executors.x).toMatchObject(stored);
});

it.each([
  ['kind: command', /x.command: is missing/],
  ['kind: acp', /x.command: is missing.*or a preset/],
  ['kind: command, command: go, pool: a.b', /x.pool: expected up to 64/],
  ['kind: command, command: go, verify: model', /x.model: is missing; "verify: model" needs/],
  ['kind: command, command: go, env: { API_KEY: hunter2 }', /x.env.API_KEY: expected a ref[^2]*$/],
  ['kind: command, command: go, env: { A: "${ONDUTY_ADMIN_TOKEN}" }', /x.env.A: .*Onduty's own/],
  [
    'kind: agent, model: { provider: openai, model: m, apiKey: "${ONDUTY_ADMIN_TOKEN}" }',
    /x.model.apiKey: .*Onduty's own/,
  ],
  [
    'kind: agent, model: { provider: openai, model: m, baseUrl: "http://a/${ONDUTY_NATS_URL}" }',
    /x.model.baseUrl: .*Onduty's own/,
  ],
  ['kind: agent', /x.model: is missing; an agent needs/],
  [
    `kind: agent, ${MODEL}, mcp: { b: { url: "http://b/", headers: { Authorization: Bearer a } } }`,
    /x.mcp.b.headers.Authorization: expected a reference/,
  ],
  [`kind: agent, ${MODEL}, mcp: { b: { comand: b } }`, /mcp.b.comand: .*mean "command"/],
  ['kind: a2a, url: "http://a/", token: hunter2', /x.token: expected a reference/],
  ['kind: human, person: bos', /x.person: .*mean "boss"/],
])('refuses {%s}', (keys, message) => {
  expect(() => parse(keys)).toThrow(message);
});

it('checks the executors of a policy that no file has held', () => {
  const config = parse('kind: a2a, url: "http://a/"');
  const policy = policyOf(config);
  policy.executors.x.pool = '>';
  policy.executors.x.runner.token = 'hunter2';
  expect(policyProblems(policy, config).map((problem) => problem.split(': ')[0])).toEqual([
    'executors.x.pool',
    'executors.x.runner.token',
  ]);
});

it.each([
  'kind: command, command: go, env: { ONE: "${A}", TWO: "x ${B}" }',
  'kind: a2a, url: "http://a/${A}", token: "${B}"',
  `kind: agent, ${MODEL}, mcp: { a: { command: a, env: { K: "\${A}" } }, b: { url: "http://b/", headers: { K: "\${B}" } } }`,
])('lists the values to mask in {%s}', (keys) => {
  expect(referencedSecrets(parse(keys), { A: 'aa', B: 'b', C: 'c' })).toEqual(['aa', 'b']);
});

it("makes arguments that name files in the employee's folder absolute", async () => {
  const root = folderWith({
    'outside.js': '',
    'ada/bin/go.js': '',
    'ada/employee.yaml': `${MINIMAL}${MODEL}
executors:
  a: { kind: command, command: [node, bin/go.js, bin, ../outside.js], verify: ./bin/go.js }
  b: { kind: agent, mcp: { s: { command: [node, bin/go.js] } } }`,
  });
  const { a, b } = (await loadEmployee(join(root, 'ada'))).config.executors;
  const script = join(root, 'ada/bin/go.js');
  expect(a.runner.command).toEqual(['node', script, 'bin', '../outside.js']);
  expect(a.verify.command).toEqual([script]);
  expect(b.runner.mcp.s.command).toEqual(['node', script]);
});
