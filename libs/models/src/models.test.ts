import { NO_SPEND, worstCase } from '@onduty/kernel';
import { afterEach, describe, expect, it, vi } from 'vitest';
import {
  DECISION,
  hang,
  httpError,
  KEY,
  plainServer,
  PROMPT,
  setUp,
  TOOL_CALL,
} from './models.fixture.js';
import { createModels } from './models.js';

const ANSWER = { kind: 'answer', value: DECISION, raw: JSON.stringify(DECISION) };
const failure = (reason) => ({ kind: 'failure', reason });

afterEach(() => vi.unstubAllEnvs());

describe.each(['openai', 'anthropic'])('%s', (provider) => {
  it('answers with a tool call, at the reported cost', async () => {
    const usage =
      provider === 'openai'
        ? { prompt_tokens: 1000, completion_tokens: 100 }
        : { input_tokens: 1000, output_tokens: 100 };
    const { ask } = await setUp(provider, { ...TOOL_CALL, usage });
    expect(await ask()).toEqual([
      {
        model: 'main',
        spent: { tokens: 1100, money: 0.003 },
        reply: ANSWER,
        inputTokens: 1000,
        calledTool: true,
      },
    ]);
  });

  it.each([
    [{ content: JSON.stringify(DECISION) }, ANSWER],
    [{ content: 'Sure!' }, { kind: 'prose', raw: 'Sure!' }],
    [
      { content: 'No.', finishReason: provider === 'openai' ? 'content_filter' : 'refusal' },
      { kind: 'refusal', raw: 'No.' },
    ],
    [httpError(400, 'Content Exists Risk'), { kind: 'refusal', raw: '' }],
  ])('reads %j, and leaves the fallback alone', async (response, reply) => {
    const { ask, spare } = await setUp(provider, response);
    expect(await ask({ fallback: spare })).toMatchObject([{ reply }]);
  });

  it('estimates the cost when none is reported', async () => {
    const usage = { prompt_tokens: 0, completion_tokens: 0, input_tokens: 0, output_tokens: 0 };
    const { ask, endpoint } = await setUp(provider, { ...TOOL_CALL, usage });
    const [{ spent }] = await ask();
    const most = worstCase(endpoint, PROMPT).tokens;
    expect(spent.tokens).toBeGreaterThan(most - endpoint.maxOutputTokens);
    expect(spent.tokens).toBeLessThan(most);
  });

  it.each([
    [429, 'HTTP 429 Too Many Requests'],
    [503, 'HTTP 503 Service Unavailable'],
    [401, 'HTTP 401 Unauthorized'],
    [400, 'HTTP 400 Bad Request'],
  ])('falls back after one %i, which is free and is not quoted', async (status, reason) => {
    const { ask, spare, script } = await setUp(provider, httpError(status, `Bad key ${KEY}`));
    expect(await ask({ fallback: spare })).toMatchObject([
      { model: 'main', spent: NO_SPEND, reply: failure(reason) },
      { model: 'spare', reply: ANSWER },
    ]);
    expect(script.calls).toBe(1);
  });

  it('gives up on a hang, and counts the most that it can have cost', async () => {
    const { ask, spare, endpoint } = await setUp(provider, hang);
    expect(await ask({ timeoutMs: 100, fallback: spare })).toMatchObject([
      { spent: worstCase(endpoint, PROMPT), reply: failure('no answer within 0.1 s') },
      { reply: ANSWER },
    ]);
  });

  it('answers others during a hang, which the caller can end', async () => {
    const { ask, spare, script } = await setUp(provider, hang);
    const caller = new AbortController();
    const hanging = ask({ fallback: spare }, caller.signal);
    await expect.poll(() => script.calls, { timeout: 30_000 }).toBe(1);
    script.reply = TOOL_CALL;
    expect(await ask()).toMatchObject([{ reply: ANSWER }]);
    caller.abort();
    expect(await hanging).toMatchObject([{ reply: failure('the call was cancelled') }]);
  });

  it.each([
    ['a body that never ends', (response) => response.write('{'), /^no answer within/],
    ['a page', (response) => response.end('<html>'), /^the response could not be read$/],
    ['an empty object', (response) => response.end('{}'), /^the response could not be read$/],
    ['a broken connection', (response) => response.destroy(), /^the connection failed \(\w+\)$/],
    ['a redirect', (response) => response.writeHead(307, { location: '/' }).end(), /^HTTP 307/],
  ])('fails on %s', async (name, respond, reason) => {
    const { baseUrl } = await plainServer(respond);
    const { ask } = await setUp(provider, TOOL_CALL);
    const [{ reply }] = await ask({ baseUrl, ...(name.includes('never') && { timeoutMs: 300 }) });
    expect(reply.reason).toMatch(reason);
  });

  it('spends nothing when there is nobody to ask', async () => {
    const { baseUrl, close } = await plainServer(() => {});
    await close();
    const { ask, script } = await setUp(provider, TOOL_CALL);
    const calls = [
      ...(await ask({ baseUrl })),
      ...(await ask({ apiKey: '${UNSET}' })),
      ...(await ask({ baseUrl: '${KEY}' })),
      ...(await ask({}, AbortSignal.abort())),
    ];
    expect(calls.map(({ reply, spent }) => [reply.reason, spent])).toEqual([
      ['the connection failed (ECONNREFUSED)', NO_SPEND],
      ['The environment variable UNSET is not set, or is empty', NO_SPEND],
      ['baseUrl is not an http:// or https:// URL', NO_SPEND],
      ['the call was cancelled', NO_SPEND],
    ]);
    expect(script.calls).toBe(0);
  });

  it('sends the configured credentials and nothing from the environment', async () => {
    const { baseUrl, requests } = await plainServer((response) => response.end('{}'));
    for (const name of ['API_KEY', 'AUTH_TOKEN', 'ADMIN_KEY', 'ORG_ID']) {
      vi.stubEnv(`${provider.toUpperCase()}_${name}`, 'ambient');
    }
    vi.stubEnv(`${provider.toUpperCase()}_CUSTOM_HEADERS`, 'X-Token: ambient');
    const { ask } = await setUp(provider, TOOL_CALL);
    await ask({ baseUrl });
    await ask({ baseUrl, apiKey: undefined });
    await ask({ baseUrl: baseUrl.replace('//', '//ada:${KEY}@'), apiKey: undefined });

    expect(requests.map(({ headers }) => headers.authorization ?? headers['x-api-key'])).toEqual([
      provider === 'openai' ? `Bearer ${KEY}` : KEY,
      undefined,
      `Basic ${btoa(`ada:${KEY}`)}`,
    ]);
    expect(JSON.stringify(requests)).not.toContain('ambient');
  });

  it('sends neither empty messages nor half an emoji', async () => {
    const { baseUrl, requests } = await plainServer((response) => response.end('{}'));
    const { endpoint } = await setUp(provider, TOOL_CALL);
    const messages = [
      { role: 'user', text: '👍👍'.slice(0, 3) },
      { role: 'assistant', text: '' },
    ];
    const { ask } = createModels({ env: { KEY }, now: () => 0 });
    await ask({ ...endpoint, baseUrl }, { ...PROMPT, messages }, new AbortController().signal);
    expect(requests[0].body.messages.at(-1)).toEqual({ role: 'user', content: '👍\uFFFD' });
  });

  it('neither traces nor prints a prompt, whatever the environment says', async () => {
    const { awaitAllCallbacks } = await import('@langchain/core/callbacks/promises');
    const langSmith = await plainServer((response) => response.end('{}'));
    vi.stubEnv('LANGSMITH_ENDPOINT', langSmith.baseUrl);
    for (const name of ['LANGSMITH_TRACING', 'LANGCHAIN_TRACING_V2', 'LANGCHAIN_VERBOSE']) {
      vi.stubEnv(name, 'true');
    }
    const { CallbackManager } = await import('@langchain/core/callbacks/manager');
    const configure = vi.spyOn(CallbackManager, 'configure');
    const { ask } = await setUp(provider, TOOL_CALL);
    expect(await ask()).toMatchObject([{ reply: ANSWER }]);
    await awaitAllCallbacks();

    const managers = await Promise.all(configure.mock.results.map(({ value }) => value));
    expect(managers).not.toEqual([]);
    expect(managers.flatMap((manager) => manager?.handlers ?? [])).toEqual([]);
    expect(langSmith.requests).toEqual([]);
  });

  it("adds the provider's own fields to the request", async () => {
    const { baseUrl, requests } = await plainServer((response) => response.end('{}'));
    const { ask } = await setUp(provider, TOOL_CALL);
    // LangChain would overwrite the last two.
    const extraBody = {
      thinking: { type: 'disabled' },
      output_config: { effort: 'low' },
      verbosity: 'low',
    };
    await ask({ baseUrl, extraBody });
    expect(requests[0].body).toMatchObject({ ...extraBody, max_tokens: 500 });
  });

  it('does not act on an answer that the output limit cut off, and says so', async () => {
    const usage =
      provider === 'openai'
        ? { prompt_tokens: 9, completion_tokens: 500 }
        : { input_tokens: 9, output_tokens: 500 };
    const { ask, spare } = await setUp(provider, { ...TOOL_CALL, finishReason: 'length', usage });
    expect(await ask({ fallback: spare })).toMatchObject([
      { spent: { tokens: 509 }, reply: failure('the answer was cut off at maxOutputTokens (500)') },
      { reply: ANSWER },
    ]);
  });
});

it("marks the stable part for Anthropic's cache", async () => {
  const { baseUrl, requests } = await plainServer((response) => response.end('{}'));
  const { ask } = await setUp('anthropic', TOOL_CALL);
  await ask({ baseUrl });
  expect(requests[0].body).toMatchObject({
    system: [{ type: 'text', text: PROMPT.system, cache_control: { type: 'ephemeral' } }],
    messages: [{ role: 'user', content: '你好' }],
    tools: [{ name: 'decide', input_schema: PROMPT.tool.schema }],
    tool_choice: { type: 'tool', name: 'decide' },
    max_tokens: 500,
  });
});

describe('OpenAI-compatible servers', () => {
  it('may refuse in a field of its own', async () => {
    const message = { role: 'assistant', content: null, refusal: 'I cannot help.' };
    const body = JSON.stringify({ choices: [{ message, finish_reason: 'stop' }] });
    const { baseUrl } = await plainServer((response) => response.end(body));
    const { ask } = await setUp('openai', TOOL_CALL);
    expect(await ask({ baseUrl })).toMatchObject([
      { reply: { kind: 'refusal', raw: 'I cannot help.' } },
    ]);
  });

  it.each([
    ['tool_choice', 'main does not support this tool_choice', { max_tokens: 500, tools: [{}] }],
    ['max_tokens', "Use 'max_completion_tokens' instead.", { max_completion_tokens: 500 }],
    [
      'tools',
      'main does not support tools',
      { messages: [{ content: expect.stringContaining('"decision"') }, {}] },
    ],
  ])('may reject %s, and are not sent it again', async (field, complaint, instead) => {
    const { ask, script, mock } = await setUp('openai', (request) =>
      request[field] ? httpError(400, complaint) : { content: ANSWER.raw },
    );
    expect([...(await ask()), ...(await ask())]).toMatchObject([
      { reply: ANSWER },
      { reply: ANSWER },
    ]);
    expect(script.calls).toBe(3);
    expect(mock.getLastRequest().body).toMatchObject(instead);
  });

  it('are not asked for ever when they reject every form', async () => {
    const { ask, script } = await setUp('openai', httpError(400, 'Bad tool_choice'));
    expect(await ask()).toMatchObject([{ reply: failure('HTTP 400 Bad Request') }]);
    expect(script.calls).toBe(3);
  });
});
