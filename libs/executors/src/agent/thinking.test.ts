import { join } from 'node:path';
import express from 'express';
import { expect, it } from 'vitest';
import { listen, SECRET, start, using } from '../run.fixture.js';

const REFUSAL = 'an assistant tool call came back without its reasoning_content';
const FINISH = using('finish', { status: 'completed', summary: 'Done' });
const AGENT = {
  kind: 'agent',
  instructions: '',
  maxSteps: 5,
  mcp: {
    ops: {
      command: [process.execPath, join(import.meta.dirname, 'mcp-server.fixture.js')],
      env: {},
    },
  },
};

/** Like DeepSeek's and Kimi's, it rejects a tool call that comes back without its reasoning. */
async function thinkingModel(turns, reasoning = 'I should look it up.') {
  const left = [...turns];
  const app = express().post('/chat/completions', express.json(), ({ body }, response) => {
    if (body.messages.some((message) => message.tool_calls && !message.reasoning_content)) {
      return response.status(400).json({ error: { message: REFUSAL } });
    }
    const calls = left
      .shift()
      .map((call, index) => ({ id: `${left.length}:${index}`, type: 'function', function: call }));
    const message = {
      role: 'assistant',
      content: null,
      reasoning_content: reasoning,
      tool_calls: calls,
    };
    return response.json({ choices: [{ message, finish_reason: 'tool_calls' }] });
  });
  const { url } = await listen(app);
  return {
    provider: 'openai',
    model: 'main',
    baseUrl: url,
    timeoutMs: 30_000,
    maxOutputTokens: 500,
  };
}

it('completes a task with a model that demands its reasoning back', async () => {
  const model = await thinkingModel([
    [using('plan'), using('look_up')],
    [using('look_up')],
    [FINISH],
  ]);
  expect(await start(AGENT, { model }).get()).toMatchObject({
    status: 'completed',
    summary: 'Done',
  });
});

it('keeps the reasoning, masked, while a call waits for approval', async () => {
  const deploy = using('deploy', { version: '2' });
  const model = await thinkingModel([[deploy], [FINISH]], `It may be ${SECRET}`);
  const ops = { ...AGENT.mcp.ops, env: { GIVEN: '${SECRET}' } };
  const run = (more) => start({ ...AGENT, mcp: { ops } }, { model, writes: true, ...more }).get();

  const { status, checkpoint } = await run();
  expect(status).toBe('suspended');
  expect(checkpoint).toContain('It may be [secret]');
  expect((await run({ checkpoint })).status).toBe('completed');
});
