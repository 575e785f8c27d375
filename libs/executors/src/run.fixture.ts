import { once } from 'node:events';
import { LLMock } from '@copilotkit/aimock';
import { Assignment } from '@onduty/tasks';
import { onTestFinished } from 'vitest';
import { createRun } from './index.js';

export const SECRET = 'walrus-marmalade';
const TRACE_ID = '0af7651916cd43dd8448eb211c80319c';
export const TRACEPARENT = new RegExp(`^00-${TRACE_ID}-[0-9a-f]{16}-01$`);
const NOW = Date.parse('2030-01-01T00:00:00Z');

export const node = (script) => [process.execPath, '-e', script];
export const printing = (report) => `console.log(JSON.stringify(${report}));`;

export function start(
  runner,
  { contract, context, fetchFile, env, leftMs = 50_000, ...rest } = {},
) {
  const assignment = Assignment.parse({
    employee: 'ada',
    runner,
    operations: { run: { level: 'L0', category: 'read' } },
    writes: false,
    allowance: {},
    contract: {
      task_id: 't1',
      trace_id: TRACE_ID,
      task_type: 'A',
      autonomy_level: 'L1',
      user_goal: '发布',
      delegated_goal: 'Release it',
      definition_of_done: 'It is live',
      input_context: {
        attempt: 1,
        rollback: false,
        constraints: [],
        attachments: [],
        memories: [],
        notes: [],
        dependencies: [],
        ...context,
      },
      allowed_actions: ['run'],
      deadline_or_sla: new Date(NOW + leftMs).toISOString(),
      rollback_hint: null,
      reply_format: 'json',
      ...contract,
    },
    ...rest,
  });
  const progress = [];
  const clock = { now: NOW };
  const run = createRun(assignment, {
    env: {
      PATH: process.env.PATH,
      HOME: '/home/ada',
      USER: 'ada',
      TZ: 'UTC',
      ONDUTY_PORT: '1',
      SECRET,
      ...env,
    },
    fetchFile,
    now: () => clock.now,
    onProgress: (each) => progress.push(each),
  });
  onTestFinished(() => run.cancel());
  return { ...run, progress, clock, contract: assignment.contract };
}

export const using = (name, args = {}) => ({ name, arguments: JSON.stringify(args) });

/** A model that makes the tool calls of one of `turns` each time that it is asked. */
export async function scriptedModel(turns, provider = 'openai') {
  const mock = new LLMock({ host: '127.0.0.1', port: 0 });
  const requests = [];
  mock.on({ model: 'main' }, (request) => {
    const turn = turns[requests.push(request) - 1];
    return typeof turn === 'string' ? { content: turn } : { toolCalls: [turn].flat() };
  });
  await mock.start();
  onTestFinished(() => mock.stop());
  const baseUrl = `${mock.url}/v1`;
  const model = { provider, model: 'main', baseUrl, timeoutMs: 30_000, maxOutputTokens: 500 };
  return { model, requests };
}

export async function listen(app) {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}
