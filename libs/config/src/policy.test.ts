import { EmployeeConfig, policyOf } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { policyProblems } from './cross-checks.js';
import { MINIMAL } from './folders.fixture.js';
import { parseEmployee } from './parse.js';
import { referencedSecrets } from './references.js';

const STAFF = `${MINIMAL}people: { boss: , sam: { role: engineer } }\n`;
const LOCAL = 'provider: openai, model: qwen, baseUrl: "http://127.0.0.1:8000/v1"';
const PRICED = `${LOCAL}, price: { input: 0, output: 2.5 }`;

const parse = (more = '') =>
  EmployeeConfig.parse({ ...parseEmployee('employee.yaml', STAFF + more), files: {} });
const sre = (keys) => `executors: { sre: { kind: command, command: [node, sre.js], ${keys} } }\n`;

describe('a file that is right', () => {
  it("gives an executor's `allow` to the operations that have none", () => {
    const { executors } = parse(sre('allow: anyone, operations: { look: , go: { allow: sam } }'));
    expect(executors.sre.operations).toMatchObject({
      look: { allow: ['anyone'] },
      go: { allow: ['sam'] },
    });
  });

  it('stores every key', () => {
    const config = parse(`role: Assistant
duties: 催周报
workingHours: 9:00～18:00
model:
  provider: Anthropic
  model: claude
  apiKey: \${KEY}
  timeout: 1m
  maxOutputTokens: 4k
  price: { input: 3, output: 15 }
  fallback: { ${PRICED} }
inbox: { listen: { from: engineer, keywords: [故障] } }
${sre('description: Releases, level: L3')}
subagents: { allowAgents: sre }
approvals: { approvers: [engineer], expiry: 30d }
destinations:
  ops: { channel: webhook, conversation: 007 }
  desk: { channel: webhook, conversation: d, thread: t, group: no }
grants: { news: { who: sam, destinations: [ops, boss] } }
budgets: { day: { money: 1,000.50 } }`);

    expect(config).toMatchObject({
      role: 'Assistant',
      duties: ['催周报'],
      workingHours: { from: 540, to: 1080 },
      model: {
        provider: 'anthropic',
        apiKey: '${KEY}',
        timeoutMs: 60_000,
        maxOutputTokens: 4000,
        fallback: { timeoutMs: 30_000, maxOutputTokens: 2000, price: { input: 0, output: 2.5 } },
      },
      inbox: { listen: [{ from: ['engineer'], keywords: ['故障'] }] },
      executors: {
        sre: { description: 'Releases', runner: { kind: 'command', command: ['node', 'sre.js'] } },
      },
      allowAgents: ['sre'],
      approvals: { approvers: ['engineer'], expiresMs: 30 * 86_400_000 },
      destinations: {
        ops: { channel: 'webhook', conversation: '007', group: true },
        desk: { thread: 't', group: false },
      },
      grants: { news: { who: ['sam'], destinations: ['ops', 'boss'] } },
      budgets: { turn: { tokens: 200_000 }, day: { tokens: 10_000_000, money: 1000.5 } },
    });
  });

  it.each([
    ['', 'L3', 'change'],
    ['level: l0', 'L0', 'read'],
    ['level: L1', 'L1', 'change'],
    ['category: read', 'L0', 'read'],
    ['category: finance', 'L3', 'finance'],
    ['category: release, level: L2', 'L2', 'release'],
  ])('reads an operation with {%s} as %s, %s', (keys, level, category) => {
    const operationsOf = (more) => parse(sre(more)).executors.sre.operations;
    expect(operationsOf(keys)).toEqual({ run: { level, category } });
    expect(operationsOf(`operations: { go: { ${keys} } }`)).toEqual({ go: { level, category } });
  });

  it('keeps an empty list of who or what is allowed', () => {
    const { allowAgents, executors } = parse(`${sre('allow: []')}subagents: { allowAgents: [] }`);
    expect([allowAgents, executors.sre.operations.run.allow]).toEqual([[], []]);
  });

  it.each([
    ['200k', 200_000],
    ['1.1K', 1100],
    ['2 M', 2_000_000],
    ['1,000,000', 1_000_000],
    ['１，０００', 1000],
    ['50万', 500_000],
  ])('reads %s tokens, inside braces or not', (typed, tokens) => {
    expect(parse(`budgets:\n  day:\n    tokens: ${typed}`).budgets.day).toEqual({ tokens });
    expect(parse(`budgets: { day: { tokens: ${typed} } }`).budgets.day).toEqual({ tokens });
  });

  it('does not take a numeric key for the thousands of the value before it', () => {
    expect(() => parse('budgets:\n  day:\n    tokens: 200\n    000:')).toThrow(/unknown key/);
    expect(() => parse('budgets: { day: { tokens: 200, 000 } }')).toThrow(/unknown key/);
  });
});

it.each([
  [`model: { ${LOCAL}, apiKey: hunter2 }`, /:5: model.apiKey: expected a reference[^2]*$/],
  [`model: { ${LOCAL}, timeout: 0 }`, /model.timeout: .*above 0/],
  [`model: { ${LOCAL}, price: { input: $2, output: 1 } }`, /input: .*without a currency/],
  ['model: { provider: openai, model: gpt }', /model: expected an apiKey, or the baseUrl/],
  [`model: { ${LOCAL} }\nbudgets: { day: { money: 5 } }`, /:5: model.price: .*budgets.day.money/],
  [
    `model: { ${PRICED}, fallback: { ${LOCAL} } }\nbudgets: { turn: { money: 1 } }`,
    /model.fallback.price: is missing/,
  ],
  [`${sre(`model: { ${LOCAL} }`)}budgets: { task: { money: 1 } }`, /executors.sre.model.price/],
  ['budgets: { day: { tokens: 1.5 } }', /tokens: expected a whole number/],
  ['budgets: { day: { money: 0 } }', /money: expected a number above 0/],
  ['approvals: { expiry: 31d }', /expiry: .*30 days at most/],
  ['approvals: { approvers: [enginer] }', /approvers.0: "enginer" .*Did you mean "engineer"/],
  [`${sre('')}subagents: { allowAgents: [ser] }`, /:6: subagents.allowAgents.0: .*mean "sre"/],
  [sre('allow: [Sam]'), /:5: executors.sre.allow.0: .*Did you mean "sam"/],
  [sre('operations: { go: { approvers: bos } }'), /sre.operations.go.approvers.0: .*mean "boss"/],
  [sre('level: L1, operations: { go: }'), /sre.level: expected under each operation/],
  [sre('levle: L1'), /executors.sre.levle: unknown key.*Did you mean "level"/],
  [sre('level: L4'), /executors.sre.level: expected one of L0/],
  ['executors: { sre: { kind: comand } }', /sre.kind: .*Did you mean "command"/],
  ['executors: { sre: }', /executors.sre: expected indented/],
  ['executors: { sre: { kind: command, command: node a.js } }', /sre.command: expected a list/],
  ['executors: { sre: { kind: command, command: [] } }', /sre.command: expected a list/],
  ['grants: { news: { who: sam, destinations: ops } }', /"ops" is not in destinations or people/],
  ['grants: { news: { destinations: boss } }', /news.who: is missing/],
  ['destinations: { sam: { channel: webhook, conversation: c } }', /not also in people/],
  ['inbox: { listen: [{ from: [sma] }] }', /inbox.listen.0.from.0: .*Did you mean "sam"/],
  ['inbox: { listen: [{ keywords: }] }', /listen.0: expected at least one of/],
])('refuses %j', (more, message) => {
  expect(() => parse(more)).toThrow(message);
});

it('checks a policy that no file has held', () => {
  const config = parse(sre(`model: { ${LOCAL} }`));
  const policy = policyOf(config);
  expect(policyProblems(policy, config)).toEqual([]);

  policy.manager = 'constructor';
  policy.people.sam.channels = { webhook: '1' };
  policy.people['webhook:2'] = { channels: { webhook: '1' } };
  policy.executors.sre.model.apiKey = 'hunter2';
  policy.executors.sre.model.baseUrl = 'http://ada:hunter2@127.0.0.1/';
  const problems = policyProblems(policy, config);
  expect(problems.map((problem) => problem.split(': ')[0])).toEqual([
    'people.webhook:2',
    'manager',
    'people.webhook:2.channels.webhook',
    'executors.sre.model.baseUrl',
    'executors.sre.model.apiKey',
  ]);
  expect(problems.join()).not.toContain('hunter2');
});

it('lists the values to mask, longest first, without ports or unset variables', () => {
  const config = parse(`channels:
  webhook: { url: "http://127.0.0.1:\${PORT}/\${PATH_TOKEN}", secret: "\${SIGNING}" }
model: { ${LOCAL}, apiKey: "\${UNSET}", fallback: { ${LOCAL}, apiKey: "\${SPARE}" } }
${sre(`model: { ${LOCAL}, apiKey: "\${OWN}" }`)}`);
  const env = { PORT: '80', PATH_TOKEN: 'aaaa', SIGNING: 'b', SPARE: 'ccc\n', OWN: 'dd', X: 'x' };
  expect(referencedSecrets(config, env)).toEqual(['aaaa', 'ccc', 'dd', 'b']);
});
