// What each provider's server really sends and demands, which the mock in models.test.ts does not.
import { afterEach, describe, expect, it, vi } from 'vitest';
import { maskEcho } from './echo.js';
import { DECISION, plainServer, PROMPT } from './models.fixture.js';
import { createModels } from './models.js';

const LOOK_UP = { name: 'look_up', description: 'Looks', schema: { type: 'object' } };
const WITH_AIDS = { ...PROMPT, aids: [LOOK_UP], needsAids: true };

const toolCall = (id, name, more) => ({
  id,
  type: 'function',
  function: { name, arguments: JSON.stringify(DECISION) },
  ...more,
});
const chat = (message, { finish = 'stop', usage } = {}) => ({
  choices: [{ message: { role: 'assistant', content: null, ...message }, finish_reason: finish }],
  usage,
});
const DECIDES = { tool_calls: [toolCall('a', 'decide')] };

/** `answer` gives a body, or a status and a body. */
async function serving(answer, more = {}) {
  const { baseUrl, requests } = await plainServer((response, body) => {
    const given = typeof answer === 'function' ? answer(body) : answer;
    const [status, json] = Array.isArray(given) ? given : [200, given];
    response.writeHead(status).end(JSON.stringify(json));
  });
  const endpoint = {
    provider: 'openai',
    model: 'main',
    baseUrl,
    timeoutMs: 20_000,
    maxOutputTokens: 500,
    ...more,
  };
  const models = createModels({ env: {}, now: () => 0 });
  async function ask(prompt = PROMPT, changes = {}) {
    const calls = await models.ask(
      { ...endpoint, ...changes },
      prompt,
      new AbortController().signal,
    );
    return calls.at(-1);
  }
  /** Lets the model call its aids, and resolves with the request that gives it their results. */
  async function secondRequest(changes) {
    const { uses } = await ask(WITH_AIDS);
    const results = uses.map(({ echo, ...call }) => ({ role: 'tool', call, echo, text: 'Found' }));
    await ask({ ...WITH_AIDS, messages: [...PROMPT.messages, ...results] }, changes);
    return requests.at(-1).body;
  }
  return { baseUrl, requests, ask, secondRequest };
}

afterEach(() => vi.unstubAllGlobals());

describe('chat completions', () => {
  it('requires a tool without naming it, which llama.cpp would ignore', async () => {
    const { ask, requests } = await serving(chat(DECIDES));
    await ask();
    expect(requests).toMatchObject([
      { url: '/chat/completions', body: { tool_choice: 'required' } },
    ]);
  });

  const signed = { extra_content: { google: { thought_signature: 'c2lnbmVk' } } };
  const thoughtful = {
    reasoning_content: 'I should look it up.',
    tool_calls: [toolCall('functions.look_up:0', 'look_up', signed), toolCall('b', 'look_up')],
  };

  it('sends calls back as they came, together and with their reasoning and signature', async () => {
    const { secondRequest } = await serving(chat(thoughtful));
    expect((await secondRequest()).messages.slice(2)).toEqual([
      { role: 'assistant', content: '', ...thoughtful },
      { role: 'tool', tool_call_id: 'functions.look_up:0', content: 'Found' },
      { role: 'tool', tool_call_id: 'b', content: 'Found' },
    ]);
  });

  it("sends one model's reasoning to no other", async () => {
    const { secondRequest } = await serving(chat(thoughtful));
    const sent = JSON.stringify(await secondRequest({ model: 'spare' }));
    expect(sent).toContain('Found');
    expect(sent).not.toMatch(/reasoning_content|thought_signature/);
  });

  it('turns thinking off where a gateway to OpenAI takes tools only without it', async () => {
    const message =
      "Function tools with reasoning_effort are not supported for main in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.";
    const { ask, requests } = await serving((body) =>
      body.reasoning_effort === 'none' ? chat(DECIDES) : [400, { error: { message } }],
    );
    expect([await ask(), await ask()]).toMatchObject([{ calledTool: true }, { calledTool: true }]);
    expect(requests).toHaveLength(3);
  });

  it.each([
    [{ reasoning_content: 'Hmm' }, { completion_tokens: 500 }],
    [{ content: '<think>Hmm' }, undefined],
    [{}, { completion_tokens: 500, completion_tokens_details: { reasoning_tokens: 500 } }],
    [{}, { prompt_tokens: 10, completion_tokens: 0, total_tokens: 510 }],
  ])('blames thinking for a cut-off in %j with %j, and charges for it', async (message, usage) => {
    const { ask } = await serving(chat(message, { finish: 'length', usage }), {
      price: { input: 0, output: 2 },
    });
    expect(await ask()).toMatchObject({
      reply: {
        cause: 'output-limit',
        reason: expect.stringMatching(/thinking.*maxOutputTokens \(500\)/),
      },
      spent: { money: 0.001 },
    });
  });

  it('blames the context for a cut-off well short of the limit', async () => {
    const usage = { prompt_tokens: 4000, completion_tokens: 96 };
    const { ask } = await serving(chat({ content: '{"deci' }, { finish: 'length', usage }));
    expect((await ask()).reply.cause).toBe('context');
  });

  it.each([
    [4096, 5000, 'failure'],
    [4095, 5000, 'failure'],
    [4096, 3000, 'answer'],
    [1200, 5000, 'answer'],
  ])('takes %i tokens read of %i words as %s', async (tokens, words, kind) => {
    const { ask } = await serving(chat(DECIDES, { usage: { prompt_tokens: tokens } }));
    expect((await ask({ ...PROMPT, system: 'word '.repeat(words) })).reply.kind).toBe(kind);
  });

  it.each([
    [404, 'The model `main` does not exist or you do not have access to it.', 'no-such-model'],
    [400, 'Model Not Exist', 'no-such-model'],
    [404, "model 'main' not found", 'no-such-model'],
    [400, 'The model `main` has been decommissioned and is no longer supported.', 'no-such-model'],
    [400, 'request (5000 tokens) exceeds the available context size (4096 tokens)', 'context'],
    [400, "This model's maximum context length is 4096 tokens.", 'context'],
    [400, 'registry.ollama.ai/library/main does not support tools', 'no-tools'],
    [404, 'No endpoints found that support tool use.', 'no-tools'],
    [401, 'Incorrect API key provided', 'credentials'],
    [429, 'You have reached the token limit for this minute', undefined],
    [404, 'File Not Found', undefined],
  ])('finds the cause of %i %s, and quotes none of it', async (status, message, cause) => {
    const { ask } = await serving([status, { error: { message } }]);
    const { reply } = await ask(WITH_AIDS);
    expect([reply.kind, reply.cause]).toEqual(['failure', cause]);
    expect(reply.reason).not.toContain(message);
  });

  it.each([
    { prompt_tokens_details: { cached_tokens: 800 } },
    { prompt_cache_hit_tokens: 800 },
    { cached_tokens: 800 },
  ])('prices cached input apart, given as %j', async (cached) => {
    const usage = { prompt_tokens: 1000, completion_tokens: 100, ...cached };
    const { ask } = await serving(chat(DECIDES, { usage }));
    const spent = async (price) => (await ask(PROMPT, { price })).spent;
    expect(await spent({ input: 10, output: 20, cachedInput: 1 })).toEqual({
      tokens: 1100,
      money: 0.0048,
    });
    expect(await spent({ input: 10, output: 20 })).toEqual({ tokens: 1100, money: 0.012 });
  });
});

describe("OpenAI's own address", () => {
  const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'c2VhbGVk' };
  const call = (name) => ({
    type: 'function_call',
    call_id: 'call_a',
    name,
    arguments: JSON.stringify(DECISION),
  });
  const response = (output, more) => ({
    id: 'resp_1',
    object: 'response',
    status: 'completed',
    output,
    ...more,
  });

  async function openAI(answer, baseUrl) {
    const server = await serving(answer, { baseUrl });
    const send = fetch;
    vi.stubGlobal('fetch', (url, init) => {
      const { origin, pathname } = new URL(url);
      expect(origin).toBe('https://api.openai.com');
      return send(server.baseUrl + pathname, init);
    });
    return server;
  }

  it.each([undefined, 'https://api.openai.com/v1/'])(
    'is asked through the Responses API, given as %s',
    async (baseUrl) => {
      const usage = {
        input_tokens: 1000,
        output_tokens: 100,
        input_tokens_details: { cached_tokens: 800 },
      };
      const { ask, requests } = await openAI(
        response([reasoning, call('decide')], { usage }),
        baseUrl,
      );
      expect(await ask(PROMPT, { price: { input: 10, output: 20, cachedInput: 1 } })).toMatchObject(
        {
          reply: { kind: 'answer', value: DECISION },
          spent: { tokens: 1100, money: 0.0048 },
        },
      );
      expect(requests).toMatchObject([
        {
          url: '/v1/responses',
          body: {
            store: false,
            max_output_tokens: 500,
            tools: [{ type: 'function', name: 'decide', strict: false }],
            tool_choice: { type: 'function', name: 'decide' },
          },
        },
      ]);
    },
  );

  it('gets its sealed reasoning back with a call', async () => {
    const { secondRequest } = await openAI(
      response([reasoning, { ...call('look_up'), id: 'fc_1' }]),
    );
    const { input, tool_choice: choice } = await secondRequest();
    expect(choice).toBe('required');
    expect(input.slice(2)).toEqual([
      reasoning,
      call('look_up'),
      { type: 'function_call_output', call_id: 'call_a', output: 'Found' },
    ]);
  });

  const incomplete = (reason) => ({ status: 'incomplete', incomplete_details: { reason } });
  const refusal = {
    type: 'message',
    role: 'assistant',
    content: [{ type: 'refusal', refusal: 'No.' }],
  };
  it.each([
    [
      response([reasoning], incomplete('max_output_tokens')),
      { reason: expect.stringContaining('thinking') },
    ],
    [response([], incomplete('content_filter')), { kind: 'refusal' }],
    [response([refusal]), { kind: 'refusal', raw: 'No.' }],
  ])('may end without an answer, case %#', async (answer, reply) => {
    const { ask } = await openAI(answer);
    expect((await ask()).reply).toMatchObject(reply);
  });
});

describe('Anthropic', () => {
  const thinking = { type: 'thinking', thinking: 'I should look it up.', signature: 'c2lnbmVk' };
  const use = (name) => ({ type: 'tool_use', id: 'toolu_1', name, input: DECISION });
  const anthropic = (content, usage) =>
    serving(
      { type: 'message', role: 'assistant', content, stop_reason: 'tool_use', usage },
      { provider: 'anthropic' },
    );

  it('gets its thinking back with a call', async () => {
    const { secondRequest } = await anthropic([thinking, use('look_up')]);
    const { messages } = await secondRequest();
    expect(messages[1]).toEqual({ role: 'assistant', content: [thinking, use('look_up')] });
  });

  it('prices what is read from its cache, and what is written to it', async () => {
    const usage = {
      input_tokens: 100,
      cache_read_input_tokens: 700,
      cache_creation_input_tokens: 200,
      output_tokens: 100,
    };
    const { ask } = await anthropic([use('decide')], usage);
    const price = { input: 10, output: 20, cachedInput: 1, cacheWrite: 12.5 };
    expect((await ask(PROMPT, { price })).spent).toEqual({ tokens: 1100, money: 0.0062 });
  });

  it('says that it has no such model', async () => {
    const error = { type: 'not_found_error', message: 'model: main' };
    const { ask } = await serving([404, { type: 'error', error }], { provider: 'anthropic' });
    expect((await ask()).reply.cause).toBe('no-such-model');
  });
});

it("masks an echo's words, and leaves its signatures whole", () => {
  const callFields = { extra_content: { google: { thought_signature: 'hunter2' } } };
  const echo = {
    model: 'main',
    index: 0,
    messageFields: { reasoning_content: 'hunter2' },
    callFields,
  };
  expect(maskEcho(echo, (text) => text.replace('hunter2', '[secret]'))).toEqual({
    ...echo,
    messageFields: { reasoning_content: '[secret]' },
  });
});

describe('pictures', () => {
  const call = { tool: 'look_up', arguments: '{}' };
  const images = [{ mediaType: 'image/png', data: 'AAAA' }];
  const result = { role: 'tool', call, text: 'Found', images };
  const prompt = { ...WITH_AIDS, messages: [...PROMPT.messages, result] };
  const url = 'data:image/png;base64,AAAA';
  const source = { type: 'base64', media_type: 'image/png', data: 'AAAA' };

  it.each([
    ['chat completions', 'openai', '', { type: 'image_url', image_url: { url } }],
    ['responses', 'openai', '/responses', { type: 'input_image', image_url: url }],
    ['messages', 'anthropic', '', { type: 'image', source }],
  ])('go after the results of tools in %s', async (_, provider, route, part) => {
    const { ask, requests, baseUrl } = await serving([401, {}]);
    await ask(prompt, { provider, baseUrl: baseUrl + route });
    const { messages, input = messages } = requests[0].body;
    expect(input.at(-1).role).toBe('user');
    expect(input.at(-1).content.at(-1)).toMatchObject(part);
  });

  it.each([
    [400, 'unknown variant, expected `text`'],
    [500, 'image input is not supported'],
  ])('are left out, with a word on it, after a %i', async (status, message) => {
    const { ask, requests } = await serving((body) =>
      JSON.stringify(body).includes(url) ? [status, { error: { message } }] : chat(DECIDES),
    );
    expect((await ask(prompt)).reply).toMatchObject({ kind: 'answer' });
    expect(requests[1].body.messages.at(-1).content).toContain('could not be shown to you');
  });
});
