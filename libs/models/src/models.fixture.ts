import { once } from 'node:events';
import { createServer } from 'node:http';
import { LLMock } from '@copilotkit/aimock';
import { onTestFinished } from 'vitest';
import { createModels } from './models.js';

export const PROMPT = {
  system: 'You are Ada.',
  messages: [{ role: 'user', text: '你好' }],
  tool: {
    name: 'decide',
    description: 'Says what to do',
    schema: { type: 'object', properties: { decision: { type: 'string' } } },
  },
};
export const DECISION = { decision: 'REPLY' };
export const TOOL_CALL = { toolCalls: [{ name: 'decide', arguments: JSON.stringify(DECISION) }] };
export const KEY = 'sk-test-hunter2';

export const hang = () => new Promise(() => {});
export const httpError = (status, message = 'No', more = {}) => ({
  status,
  error: { message },
  ...more,
});

/** A mock whose `main` model gives what `script.reply` says, and whose `spare` always answers. */
export async function setUp(provider, reply) {
  const mock = new LLMock({ host: '127.0.0.1', port: 0 });
  const script = { reply, calls: 0, now: 0 };
  mock.on({ model: 'spare' }, TOOL_CALL);
  mock.on({ model: 'main' }, (request) => {
    script.calls += 1;
    return typeof script.reply === 'function' ? script.reply(request) : script.reply;
  });
  await mock.start();
  onTestFinished(() => mock.stop());

  const endpoint = {
    provider,
    model: 'main',
    baseUrl: `${mock.url}/v1`,
    apiKey: '${KEY}',
    timeoutMs: 20_000,
    maxOutputTokens: 500,
    price: { input: 2, output: 10 },
  };
  const models = createModels({ env: { KEY }, now: () => script.now });
  const ask = (changes = {}, signal = new AbortController().signal) =>
    models.ask({ ...endpoint, ...changes }, PROMPT, signal);
  return { mock, script, endpoint, ask, spare: { ...endpoint, model: 'spare' } };
}

/** For what aimock hides or cannot send: requests as they arrive, and any response at all. */
export async function plainServer(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    requests.push({ url: request.url, headers: request.headers, body });
    response.setHeader('content-type', 'application/json');
    respond(response, body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { baseUrl: `http://127.0.0.1:${server.address().port}`, requests, close };
}
