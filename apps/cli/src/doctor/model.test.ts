import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { EmployeeConfig } from '@onduty/kernel';
import { expect, it, onTestFinished } from 'vitest';
import { checkModel } from './model.js';

const DECISION = { decision: 'REPLY', actions: [{ type: 'SEND_MESSAGE', content: 'Paris.' }] };
const calling = (value) => ({
  tool_calls: [
    { id: 'a', type: 'function', function: { name: 'decide', arguments: JSON.stringify(value) } },
  ],
});
const tokensIn = (body) => JSON.stringify(body).match(/\w+|[^\w\s]+/g).length;

/** `refuse` gives the status and the words of an error. With `context`, it cuts prompts silently. */
async function check({
  message = calling(DECISION),
  finish = 'stop',
  context = Infinity,
  refuse,
  name = 'main',
  budgets,
}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push(body);
    const [status, error] = refuse?.(body) || [200];
    const choices = [{ message: { role: 'assistant', ...message }, finish_reason: finish }];
    const usage = { prompt_tokens: Math.min(tokensIn(body), context) };
    response.writeHead(status, { 'content-type': 'application/json' });
    response.end(JSON.stringify(error ? { error: { message: error } } : { choices, usage }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const model = {
    provider: 'openai',
    model: name,
    baseUrl,
    timeoutMs: 30_000,
    maxOutputTokens: 500,
  };
  const config = EmployeeConfig.parse({
    name: 'Ada',
    timezone: 'UTC',
    manager: 'boss',
    people: { boss: { aliases: [], channels: {} } },
    files: { 'AGENTS.md': 'Keep your promises.' },
    channels: {},
    inbox: { settleMs: 0, listen: [] },
    outbox: { quietHours: false, minGapMs: 0, maxPerDay: 1, urgent: [] },
    model,
    budgets,
  });
  const findings = await checkModel(config, model, {});
  const lines = findings.map(({ status, what, fix = '' }) => `${status}: ${what}. ${fix}`);
  return { requests, lines };
}

it("asks with the employee's own prompt and tool", async () => {
  const { requests, lines } = await check({});
  expect(lines).toEqual([
    expect.stringMatching(/^ok: It decides/),
    expect.stringMatching(/^ok: It read all/),
  ]);
  expect(requests[0].messages[0].content).toContain('Keep your promises.');
  expect(requests[0].tools[0].function.name).toBe('decide');
});

const noTools = ({ tools }) => tools && [400, 'main does not support tools'];
const tooLong = (body) => tokensIn(body) > 4096 && [400, 'exceeds the available context size'];

it.each([
  [
    'is retired',
    { name: 'deepseek-chat', refuse: () => [400, 'Model Not Exist'] },
    /^problem: .*retired.*Use deepseek-flash/,
  ],
  ['is being retired', { name: 'gpt-5-mini' }, /^warning: .*retiring.*Use gpt-6.1-terra/],
  ['wants a key', { refuse: () => [401, 'No key'] }, /^problem: HTTP 401.*apiKey/],
  ['only talks', { message: { content: 'Paris.' } }, /^problem: .*calls no tool/],
  [
    'has no tools',
    { refuse: noTools, message: { content: JSON.stringify(DECISION) } },
    /^warning: It cannot call tools/,
  ],
  [
    'cannot follow the schema',
    { message: calling({ decision: 'Paris' }) },
    /^problem: .*cannot be used/,
  ],
  [
    'thinks too long',
    { message: { reasoning_content: 'Hmm' }, finish: 'length' },
    /^problem: .*thinking.*extraBody/,
  ],
  ['refuses a long prompt', { refuse: tooLong }, /^problem: Its context is too small/],
  [
    'cuts a long prompt silently',
    { context: 4096 },
    /^problem: .*silently cut the prompt to 4096.*OLLAMA_CONTEXT_LENGTH/,
  ],
  ['cuts every prompt silently', { context: 1500 }, /^problem: .*silently cut the prompt to 1500/],
  ['counts no tokens', { context: 0 }, /^warning: .*could not be checked/],
  [
    'is over the budget',
    { budgets: { turn: { tokens: 100 }, task: {}, day: {} } },
    /^problem: .*budgets/,
  ],
])('says so when the model %s', async (_name, server, finding) => {
  const { lines } = await check(server);
  expect(lines.filter((line) => !line.startsWith('ok'))).toEqual([expect.stringMatching(finding)]);
});
