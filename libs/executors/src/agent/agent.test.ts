import { join } from 'node:path';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import express from 'express';
import { expect, it, vi } from 'vitest';
import { listen, node, scriptedModel, SECRET, start, TRACEPARENT, using } from '../run.fixture.js';
import { opsServer } from './mcp-server.fixture.js';

const LOOK_UP = using('look_up');
const DEPLOY = using('deploy', { version: '2' });
const FINISH = using('finish', { status: 'completed', summary: 'Live', findings: { live: 'yes' } });

const declaring = (levels, allowed = Object.keys(levels)) => ({
  operations: Object.fromEntries(
    Object.entries(levels).map(([name, level]) => [name, { level, category: 'change' }]),
  ),
  contract: { allowed_actions: allowed },
  writes: true,
});
const agent = (ops, maxSteps = 5) => ({ kind: 'agent', instructions: '', maxSteps, mcp: { ops } });
const lastRead = (requests) => requests.at(-1).messages.at(-1).content;

async function setUp(turns, provider = 'openai') {
  const ops = {
    deployed: [],
    traces: new Set(),
    lookUp: (authorization) => `You sent ${authorization}`,
  };
  const app = express().post('/mcp', async (request, response) => {
    ops.traces.add(request.headers.traceparent);
    const transport = new StreamableHTTPServerTransport({});
    await opsServer({
      lookUp: () => ops.lookUp(request.headers.authorization),
      deploy: (version) => `Deployment ${ops.deployed.push(version)}`,
    }).connect(transport);
    await transport.handleRequest(request, response);
  });
  const { url } = await listen(app);
  const { model, requests } = await scriptedModel(turns, provider);
  const server = { url: `${url}/mcp`, headers: { Authorization: '${SECRET}' } };
  return { ops, requests, run: (more = {}) => start(agent(server), { model, ...more }) };
}

it.each(['openai', 'anthropic'])('plans, acts and reports with %s', async (provider) => {
  const plan = using('plan', { steps: ['Look'] });
  const { ops, run, requests } = await setUp([[plan, LOOK_UP], FINISH], provider);
  const { get, progress } = run();
  const delivered = await get();
  expect(delivered).toMatchObject({ summary: 'Live', findings: [{ name: 'live', value: 'yes' }] });
  expect(lastRead(requests)).toBe('You sent [secret]');
  expect(JSON.stringify(requests)).not.toContain(SECRET);
  expect([...ops.traces]).toEqual([expect.stringMatching(TRACEPARENT)]);
  expect(progress.map(({ text }) => text)).toContain('plan {"steps":["Look"]}');
  expect(progress.at(-1).spent).toEqual(delivered.spent);
});

it.each([
  [{}, ['look_up'], 'completed', []],
  [{ writes: true }, ['look_up', 'deploy'], 'suspended', []],
  [declaring({ deploy: 'L1' }), ['deploy'], 'completed', ['2']],
  [declaring({ 'ops.deploy': 'L3', deploy: 'L1' }), ['deploy'], 'suspended', []],
  [declaring({ look_up: 'L0', deploy: 'L1' }, ['look_up']), ['look_up'], 'completed', []],
])('has only the tools that its task allows, case %#', async (more, tools, status, deployed) => {
  const { run, requests, ops } = await setUp([DEPLOY, FINISH]);
  expect((await run(more).get()).status).toBe(status);
  expect(requests[0].tools.map((tool) => tool.function.name)).toEqual(['finish', 'plan', ...tools]);
  expect(ops.deployed).toEqual(deployed);
});

it('makes exactly the approved call, once', async () => {
  const { run, ops } = await setUp([DEPLOY, FINISH, DEPLOY]);
  const more = declaring({ deploy: 'L3' });
  const { call, checkpoint } = await run(more).get();
  expect(call).toEqual({ tool: 'deploy', arguments: '{"version":"2"}' });

  const other = { ...call, arguments: '{"version":"3"}' };
  await run({ ...more, checkpoint, approvedCall: other }).get();
  expect(ops.deployed).toEqual([]);

  const again = await run({ ...more, checkpoint, approvedCall: call }).get();
  expect(again.status).toBe('suspended');
  expect(ops.deployed).toEqual(['2']);
});

it('goes on from where it was blocked, with the answer', async () => {
  const question = using('finish', { status: 'blocked', summary: 'Where?' });
  const { run, requests } = await setUp([LOOK_UP, question, FINISH]);
  const { status, checkpoint } = await run().get();
  expect(status).toBe('blocked');
  expect((await run({ checkpoint, context: { notes: ['上海'] } }).get()).status).toBe('completed');
  expect(lastRead(requests)).toBe('上海');
  expect(JSON.stringify(requests.at(-1))).toContain('You sent');
});

it('reads a nudge before its next step', async () => {
  const { run, requests, ops } = await setUp([LOOK_UP, FINISH]);
  const { get, note } = run();
  ops.lookUp = () => {
    note('Also March');
    return 'February';
  };
  await get();
  expect(lastRead(requests)).toBe('Also March');
});

it.each([
  [{}, 5, /limit of 5 steps/],
  [{ allowance: { tokens: 1000 } }, 0, /budget of 1000 tokens/],
  [{ checkpoint: '{}' }, 0, /checkpoint cannot be read/],
])('stops with %j', async (more, calls, summary) => {
  const { run, requests } = await setUp(Array(9).fill('I am done, honestly'));
  expect(await run(more).get()).toMatchObject({
    status: 'failed',
    summary: expect.stringMatching(summary),
  });
  expect(requests).toHaveLength(calls);
});

it('can be cancelled in the middle of a call', async () => {
  const { run, ops } = await setUp([LOOK_UP]);
  ops.lookUp = vi.fn(() => new Promise(() => {}));
  const { get, cancel } = run();
  await vi.waitFor(() => expect(ops.lookUp).toHaveBeenCalled(), { timeout: 20_000 });
  await cancel();
  expect(await get()).toMatchObject({ status: 'failed', summary: expect.stringMatching(/cancel/) });
});

it('uses a server on stdio, and does not guess at a write during which it died', async () => {
  const { model, requests } = await scriptedModel([LOOK_UP, DEPLOY]);
  const command = [process.execPath, join(import.meta.dirname, 'mcp-server.fixture.js')];
  const { status } = await start(agent({ command, env: { GIVEN: '${SECRET}' } }), {
    model,
    ...declaring({ look_up: 'L0', deploy: 'L1' }),
  }).get();
  expect(lastRead(requests)).toBe('GIVEN,PATH,PWD,TMPDIR,TRACEPARENT,TZ [secret]');
  expect(status).toBe('unknown');
});

it('says why a server did not start', async () => {
  const { summary } = await start(agent({ command: node("console.error('No database')") })).get();
  expect(summary).toMatch(/MCP server ops is not available. No database/);
});
