import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PLATFORMS } from '@onduty/channels';
import { loadEmployee } from '@onduty/config';
import { expect, it, onTestFinished } from 'vitest';
import { readEnvFile } from '../env-file.js';
import { interview } from './interview.js';
import { MODELS, successorOf } from './models.js';
import { writePlan } from './write.js';

const answering =
  (mode) =>
  async ({ usual, variable, choices }) => {
    if (variable) return `hunter2 #${variable}`;
    return choices?.some(({ value }) => value === mode) ? mode : usual;
  };

async function scratch() {
  const home = await mkdtemp(join(tmpdir(), 'onduty-'));
  onTestFinished(() => rm(home, { recursive: true }));
  return { home, envFile: join(home, '.env') };
}

const cases = PLATFORMS.flatMap(({ name, modes }, index) =>
  modes.map((mode) => [name, mode, MODELS[index].name]),
);

it.each(cases)(
  'writes a valid employee for %s by %s with %s, and its secrets apart',
  async (platform, mode, model) => {
    const { home, envFile } = await scratch();
    const plan = await interview(answering(mode), { platform, model });
    expect(await writePlan(plan, home, envFile)).toEqual([]);

    const { config } = await loadEmployee(join(home, 'ada'));
    expect(config).toMatchObject({
      accounts: { [platform]: { mode } },
      model: { apiKey: '${ADA_MODEL_KEY}' },
    });
    expect(await readFile(join(home, 'ada', 'employee.yaml'), 'utf8')).not.toContain('hunter2');
    expect(readEnvFile(envFile)).toEqual(plan.variables);
  },
);

it.each(MODELS)('asks for a key later only if $name needs one', async ({ name, isOwnServer }) => {
  const { home, envFile } = await scratch();
  const plan = await interview(async ({ usual }) => usual, { model: name });
  expect(await writePlan(plan, home, envFile)).toEqual(isOwnServer ? [] : ['ADA_MODEL_KEY']);

  const { model } = (await loadEmployee(join(home, 'ada'))).config;
  expect(model.apiKey).toBe(isOwnServer ? undefined : '${ADA_MODEL_KEY}');
  expect(successorOf(model.model)).toBeUndefined();
});

it('sets a coding agent up, with its key by reference', async () => {
  const { home, envFile } = await scratch();
  const plan = await interview(answering(), { executor: 'claude-code' });
  expect(await writePlan(plan, home, envFile)).toEqual([]);

  const { coder } = (await loadEmployee(join(home, 'ada'))).config.executors;
  expect(coder).toMatchObject({
    runner: { kind: 'acp', preset: 'claude-code', env: { ANTHROPIC_API_KEY: '${ADA_CODER_KEY}' } },
    operations: { run: { level: 'L1' } },
  });
  expect(readEnvFile(envFile)).toEqual({ ADA_CODER_KEY: 'hunter2 #ADA_CODER_KEY' });
});

it('lists tools that read one folder, and gives their server no network', async () => {
  const { home, envFile } = await scratch();
  const folder = join(home, 'handbook');
  const ask = async ({ usual }) => (usual === 'documents' ? folder : usual);
  await writePlan(await interview(ask, { model: 'qwen', tool: 'files' }), home, envFile);

  const { tools } = (await loadEmployee(join(home, 'ada'))).config;
  const served = { server: { command: ['mcp-server-filesystem', folder] }, sandbox: { hosts: [] } };
  expect(tools).toMatchObject({ find_documents: served, read_document: served });
  expect(await readdir(folder)).toEqual([]);
});

it('replaces no employee', async () => {
  const { home, envFile } = await scratch();
  const plan = await interview(answering(), {});
  await writePlan(plan, home, envFile);
  await expect(writePlan(plan, home, envFile)).rejects.toThrow('exists already');
});

it.each([{ id: '../ada' }, { platform: 'irc' }, { executor: 'ed' }, { tool: 'rm' }])(
  'refuses %j',
  async (given) => {
    await expect(interview(answering(), given)).rejects.toThrow(
      `--${Object.keys(given)[0]}: expected`,
    );
  },
);
