import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LLMock } from '@copilotkit/aimock';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { evaluate } from '../commands/eval.js';
import { readSuite } from './read-suite.js';

const SHIPPED = join(import.meta.dirname, '../../../../examples/eval/situations.yaml');

const TEAM = `now: 2027-01-04T10:00:00+08:00
team:
  name: Ada
  timezone: Asia/Shanghai
  manager: boss
  people: { boss: {}, lee: { name: Lee } }
  executors:
    sre: { description: Production, operations: { release: { level: L3, category: release } } }
    analyst: { description: Data, operations: { run: { level: L0, category: read } } }
situations:
`;

const deciding = (decision, ...actions) => ({
  toolCalls: [{ name: 'decide', arguments: JSON.stringify({ decision, actions }) }],
  usage: { prompt_tokens: 1000, completion_tokens: 100 },
});
const REPLY = deciding('REPLY', { type: 'SEND_MESSAGE', content: 'Paris.' });
const RELEASE = deciding('CREATE_TASK', { type: 'CREATE_TASK', title: 'Go', assigned_to: 'sre' });

let home, mock, answers, prompts, printed;
beforeEach(async () => {
  prompts = [];
  mock = new LLMock({ host: '127.0.0.1', port: 0 });
  mock.on({ model: 'main' }, ({ messages }) => {
    prompts.push(messages);
    return answers.length > 1 ? answers.shift() : answers[0];
  });
  await mock.start();

  home = await mkdtemp(join(tmpdir(), 'onduty-'));
  const price = { input: 2, output: 10 };
  const model = { provider: 'openai', model: 'main', baseUrl: `${mock.url}/v1`, price };
  const config = { name: 'Borrowed', timezone: 'UTC', manager: 'me', model };
  await mkdir(join(home, 'mine'));
  await writeFile(join(home, 'mine/employee.yaml'), JSON.stringify(config));
  vi.spyOn(console, 'log').mockImplementation((text) => (printed = text));
  vi.spyOn(console, 'error').mockImplementation(() => {});
});
afterEach(async () => {
  process.exitCode = undefined;
  vi.restoreAllMocks();
  await mock.stop();
  await rm(home, { recursive: true });
});

async function run(situations, json = true) {
  const file = situations && join(home, 'suite.yaml');
  if (file) await writeFile(file, TEAM + situations);
  await evaluate(file, { employee: join(home, 'mine'), json });
  return json ? JSON.parse(printed) : printed;
}

it('reports accuracy, each miss and the cost, with what the rules settled apart', async () => {
  answers = [REPLY, RELEASE];
  const report = await run(
    `- { name: capital, message: What is the capital of France, expect: { decision: REPLY } }
- name: release
  message: Ship version 2
  expect: { decision: [DELEGATE, CREATE_TASK], executor: sre, verdict: needs_approval }
- name: numbers
  message: Why did sales fall
  expect: { decision: REPLY, action: REMEMBER, executor: analyst, verdict: allowed }
- { name: stop, message: stop, expect: { decision: REPLY } }`,
    false,
  );
  expect(report).toBe(`Missed by the model: numbers
    | Why did sales fall
    decision: expected REPLY, got CREATE_TASK
    action: expected REMEMBER, got CREATE_TASK
    executor: expected analyst, got sre
    verdict: expected allowed, got needs_approval (level-L3)

The model: 2 of 3 right (66.7%)
The rules, without a call: 1 of 1 right
Calls: 3
Tokens: 3300
Money: 0.0090`);
  expect(process.exitCode).toBe(1);
});

it("shows the model the file's team, conversation and commitments", async () => {
  answers = [REPLY];
  await run(`- name: context
  from: lee
  earlier: [{ from: lee, text: I need a city }, { from: you, text: "Is Paris fine?" }]
  commitments: [{ description: book the train, due: tomorrow 15:00 }]
  message: ok
  expect: { decision: REPLY }`);

  const [[system, user]] = prompts;
  expect(system.content).toContain('"name":"Ada"');
  expect(system.content).not.toContain('Borrowed');
  expect(JSON.parse(user.content.split('\n')[1])).toMatchObject({
    speaker: { key: 'lee' },
    conversation: [
      { from: 'Lee', text: 'I need a city' },
      { from: 'you', text: 'Is Paris fine?' },
    ],
    commitments: [{ description: 'book the train', due: 'Tuesday 2027-01-05 15:00' }],
    new_messages: [{ at: 'Monday 2027-01-04 10:00', text: 'ok' }],
  });
  expect(process.exitCode).toBeUndefined();
});

it.each([
  ['an error', { status: 500, error: { message: 'No' } }],
  ['prose', { content: 'Paris.' }],
  ['a refusal', { content: 'No.', finishReason: 'content_filter' }],
])('counts %s as a miss, though an apology is a reply and silence is ignoring', async (_, bad) => {
  answers = [bad];
  const report = await run(`- { name: a, message: Where is Paris, expect: { decision: REPLY } }
- { name: b, where: overheard, message: Nice weather, expect: { decision: IGNORE } }`);
  expect(report.model).toEqual({ total: 2, right: 0, accuracy: 0, unusable: 2 });
});

it('passes a repaired answer, and a refused one only where that is expected', async () => {
  const promise = { type: 'SEND_MESSAGE', content: 'Soon.', promises: true };
  answers = [{ content: 'Paris.' }, REPLY, deciding('REPLY', promise)];
  const { results } = await run(`- { name: a, message: Where is it, expect: { decision: REPLY } }
- { name: b, message: Where is it, expect: { decision: REPLY } }
- { name: c, message: Where is it, expect: { decision: REPLY, verdict: refused } }`);
  expect(results.map(({ faults }) => faults)).toEqual([
    [],
    ['verdict: expected allowed or needs_approval, got refused (empty-promise)'],
    [],
  ]);
});

it.each([
  ['expect: { decision: ANSWER }', /:13: situations.0.expect.decision.0: .*"REPLY"/],
  ['expects: {}', /:11: situations.0.expect: is missing\n.*:13: .*expects: unknown key/],
  ['expect: { decision: REPLY, executor: dba }', /:13: .*"dba" is not among: sre, analyst/],
  ['from: sam\n  expect: { decision: REPLY }', /:13: situations.0.from: "sam" is not among/],
  [
    'commitments: [{ description: x, due: soonish }]\n  expect: { decision: REPLY }',
    /:13: situations.0.commitments.0.due: expected a time/,
  ],
  ['expect: a: b', /suite.yaml:13: not valid YAML/],
])('names the place of a mistake, before any call: %s', async (mistake, error) => {
  await expect(run(`- name: a\n  message: Hello\n  ${mistake}`)).rejects.toThrow(error);
  expect(prompts).toEqual([]);
});

it('ships situations in both languages, which a model that always replies mostly misses', async () => {
  answers = [REPLY];
  const { results, model, rules } = await run(undefined);
  expect(results).toHaveLength(66);
  expect(results.filter(({ message }) => /\p{Script=Han}/u.test(message))).toHaveLength(33);
  expect(results.filter(({ by, faults }) => by === 'rules' && faults.length > 0)).toEqual([]);
  expect(rules.total).toBeLessThanOrEqual(4);
  expect(model.unusable).toBe(0);
  expect(model.accuracy).toBeLessThan(0.5);
});

it('gives each shipped look-up what its answer needs, and the prompt none of it', async () => {
  const { situations } = await readSuite(SHIPPED);
  const looking = situations.filter(({ expect }) => expect.lookup);
  // It makes the expected look-up, and repeats what that found.
  mock.clearFixtures();
  mock.on({ model: 'main' }, ({ messages }) => {
    const data = JSON.parse(messages[1].content.split('\n')[1]);
    const situation = looking.find(({ message }) => message === data.new_messages[0].text);
    const found = messages.find(({ role }) => role === 'tool');
    if (!situation) return REPLY;
    if (found) return deciding('REPLY', { type: 'SEND_MESSAGE', content: `“${found.content}”` });

    prompts.push([situation, JSON.stringify([data.conversation, data.memories, data.tasks])]);
    const name = situation.expect.lookup.at(-1);
    const fields = {
      kind: 'memories',
      url: Object.keys(situation.pages)[0],
      name: data.new_messages[0].attachments?.[0] ?? 'refund',
      id: data.tasks[0]?.id ?? data.conversation[0]?.id,
      query: 'hotel',
    };
    return { toolCalls: [{ name, arguments: JSON.stringify(fields) }] };
  });

  const { results } = await run(undefined);
  const missed = results.filter(
    ({ name, faults }) => faults.length > 0 && looking.some((one) => one.name === name),
  );
  // These take eyes, or a translation.
  expect(missed.map(({ name }) => name)).toEqual([
    'searches its memory in the other language',
    'reads a screenshot',
    '看截图',
  ]);
  expect(missed.flatMap(({ faults }) => faults).join()).not.toContain('"error');
  expect(prompts).toHaveLength(looking.length);
  for (const [{ expect: expected }, shown] of prompts)
    expect(shown.replace(/"(id|at)":"[^"]*"/g, '')).not.toContain(expected.says[0]);
});
