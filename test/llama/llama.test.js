// llama.cpp answers 200 even when it has ignored a field or dropped its grammar, so its log is read.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';
import { startLlama } from './support/server.js';
import { tinyModel } from './support/tiny-model.js';

const DECISION = {
  decision: 'REPLY',
  reason: 'It was asked',
  actions: [{ type: 'SEND_MESSAGE', content: 'Paris.' }],
};

let home, modelFile;

beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'onduty-llama-'));
  modelFile = process.env.LLAMA_MODEL ?? join(home, 'tiny.gguf');
  if (!process.env.LLAMA_MODEL) await writeFile(modelFile, tinyModel('decide', DECISION));
});

afterAll(() => rm(home, { recursive: true }));

async function setUp(context) {
  const llama = await startLlama(modelFile, context);
  onTestFinished(() => llama.stop());
  const site = await createSite([]);
  onTestFinished(() => site.close());

  async function run(...args) {
    const command = site.run('cli', args, { cwd: home });
    return { code: await command.exited, output: command.output };
  }
  const init = () => run('init', '--yes', '--model', 'llama.cpp', '--base-url', llama.baseUrl);
  return { llama, site, run, init };
}

it('goes through init, doctor and a turn without a complaint in the log', async () => {
  const { llama, site, run, init } = await setUp(16_384);
  expect(await init()).toMatchObject({ code: 0 });
  // With an executor, the tool has every action.
  await site.writeEmployee('lead', {
    model: { provider: 'openai', model: 'default', baseUrl: llama.baseUrl, timeout: '5m' },
    executors: { sre: { kind: 'command', command: [process.execPath, '--version'] } },
  });
  const doctor = await run('doctor', join(site.env.ONDUTY_EMPLOYEES_DIR, 'ada'));

  const onduty = await site.start();
  await onduty.write('What is the capital of France?', { employee: 'lead' });
  const reply = await until('the reply', () => site.sink.ofKind('reply')[0], 300);

  expect(await llama.stop()).toEqual({ complaints: [] });
  expect(doctor).toEqual({ code: 0, output: expect.stringContaining('decides with a tool call') });
  expect(reply.text).toContain('Paris');
});

it('is told by doctor that a context of 4,096 tokens is too small', async () => {
  const { run, init } = await setUp(4096);
  await init();
  expect(await run('doctor')).toEqual({
    code: 1,
    output: expect.stringMatching(/problem .*context.*-c for llama-server/s),
  });
});

it.each([
  [
    'a tool_choice that names a tool',
    { type: 'function', function: { name: 'decide' } },
    {},
    /tool_choice/,
  ],
  ['a long maxLength', 'required', { maxLength: 16_000 }, /grammar/],
])('would notice %s', async (_name, choice, limits, complaint) => {
  const llama = await startLlama(modelFile, 4096);
  onTestFinished(() => llama.stop());
  const text = { type: 'string', ...limits };
  const properties = { decision: text, reason: text, actions: { type: 'array' } };
  const parameters = { type: 'object', properties, required: Object.keys(properties) };
  await fetch(`${llama.baseUrl}/chat/completions`, {
    method: 'POST',
    body: JSON.stringify({
      messages: [{ role: 'user', content: 'Hello' }],
      tools: [{ type: 'function', function: { name: 'decide', parameters } }],
      tool_choice: choice,
      max_tokens: 4,
    }),
  });
  expect((await llama.stop()).complaints).toContainEqual(expect.stringMatching(complaint));
});
