import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LLMock } from '@copilotkit/aimock';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { connectMcp, textOf } from '../support/mcp.js';
import { runProgram, until } from '../support/processes.js';
import { createSite } from '../support/site.js';
import { AGENTS, openTerminal, PROJECT, write } from './agents.js';

const { HOME, PATH } = process.env;
const STATE = join(HOME, '.local/state/onduty');
const SETTINGS = ['.claude/settings.json', '.codex/hooks.json'].map((path) => join(HOME, path));
const NOTICES = join(HOME, 'notices');

let site, onduty, mock, terminal, before;
/** What the model calls, what happens as it does, and what it was told of the call. */
let scene;

const read = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : undefined);
const told = (words) => site.sink.deliveries.find(({ text }) => text.includes(words));
const codeOf = async (words) => (await until(words, () => told(words), 20)).text.split(/[ ,]/)[1];
const statusOf = async (code) =>
  (await onduty.list('approvals')).find((one) => one.code === code).status;
const waits = () => (existsSync(join(STATE, 'waits')) ? readdirSync(join(STATE, 'waits')) : []);

async function cli(...args) {
  const command = site.run('cli', args, { cwd: HOME, env: { ONDUTY_URL: onduty.url } });
  expect(await command.exited, command.output).toBe(0);
}

beforeAll(async () => {
  site = await createSite([]);
  await site.writeEmployee('ada', { outbox: { quietHours: false, minGap: '0s' } });
  onduty = await site.start();
  mock = new LLMock({ host: '127.0.0.1', port: 0 });
  mock.on({ predicate: () => true }, ({ messages, tools = [] }) => {
    if (tools.length === 0) return { content: 'A title' };
    scene.meanwhile?.();
    scene.result = messages.find(({ role }) => role === 'tool')?.content;
    return scene.result === undefined && scene.call
      ? { toolCalls: [scene.call] }
      : { content: scene.ending ?? 'All done.' };
  });
  await mock.start();

  write('shop/.env', 'ONDUTY_URL=http://127.0.0.1:1\n');
  write('bin/notify-send', `#!/bin/sh\necho "$@" >> ${NOTICES}\n`, 0o755);
  for (const agent of Object.values(AGENTS)) agent.configure(mock.url);
  before = SETTINGS.map(read);
  await cli('hook', 'install', '--after', '1s');

  scene = {};
  terminal = openTerminal(AGENTS.codex, 'hello');
  await terminal.answer('Trust all', 'Down', 'Enter');
  await terminal.shows('All done');
  terminal.close();
  terminal = undefined;
});
afterEach(() => {
  terminal?.close();
  terminal = undefined;
  // Codex's server keeps a session for a while after its terminal has closed.
  rmSync(join(STATE, 'waits'), { recursive: true, force: true });
  rmSync(NOTICES, { force: true });
});
afterAll(() => Promise.all([site.close(), mock.stop()]));

it('installs once, with a private token that is in no settings', async () => {
  const installed = SETTINGS.map(read);
  await cli('hook', 'install');
  expect(SETTINGS.map(read)).toEqual(installed);
  expect(installed.join()).not.toContain('ond_');
  expect(statSync(join(STATE, 'connection.json')).mode & 0o777).toBe(0o600);
  expect(await onduty.list('tokens')).toMatchObject([{ person: 'boss', scope: 'agent' }]);
});

describe.each(Object.entries(AGENTS))('%s', (name, agent) => {
  /** Has the agent ask to make a file, and returns that file's name. */
  function start(file, { isAway = true, then = '' } = {}) {
    const call = agent.shell(`touch ${name}-${file}${then}`);
    scene = { call, meanwhile: () => isAway && terminal.walkAway() };
    terminal = openTerminal(agent, 'make it');
    return `${name}-${file}`;
  }
  const made = (file) => until(file, () => existsSync(join(PROJECT, file)), 20);

  it('goes on after an approval in chat, and then says that it waits', async () => {
    const file = start('approved');
    scene.ending = `I made ${file}.`;
    await onduty.write(`approve ${await codeOf(`touch ${file}`)}`);
    await made(file);
    expect(await until('the notice', () => told(scene.ending), 20)).toMatchObject({
      kind: 'notice',
    });
  });

  it('is told of a rejection, and why', async () => {
    const file = start('rejected');
    await onduty.write(`reject ${await codeOf(`touch ${file}`)} not on a Friday`);
    await terminal.shows('All done');
    expect(scene.result).toContain('not on a Friday');
    expect(existsSync(join(PROJECT, file))).toBe(false);
  });

  it('shows its own prompt at the desk, with a desktop notice and nothing in chat', async () => {
    const file = start('at-desk', { isAway: false });
    await terminal.shows(agent.prompt);
    expect(await until('a desktop notice', () => read(NOTICES), 20)).toContain('(shop)');
    await terminal.answer(agent.prompt, 'Enter');
    await made(file);
    await terminal.shows('All done');
    expect(told(file)).toBeUndefined();
  });

  it('withdraws the request of somebody who comes back, while the command still runs', async () => {
    const file = start('came-back', { then: ' && sleep 14' });
    const code = await codeOf(`touch ${file}`);
    terminal.press('Left');
    await terminal.answer(agent.prompt, 'Enter');
    await made(file);
    await until('its withdrawal', async () => (await statusOf(code)) === 'void', 10);
    await terminal.shows('All done');
  });

  it('withdraws the request of a session that is closed', async () => {
    const code = await codeOf(`touch ${start('closed')}`);
    terminal.close();
    terminal = undefined;
    await until('its withdrawal', async () => (await statusOf(code)) === 'void', 10);
  });

  it('shows its own prompt while Onduty is frozen', async () => {
    onduty.signal('SIGSTOP');
    try {
      const file = start('frozen');
      await terminal.answer(agent.prompt, 'Enter');
      await made(file);
      await terminal.shows('All done');
    } finally {
      onduty.signal('SIGCONT');
    }
  });
});

it('leaves a scripted Claude Code alone', async () => {
  const { program, flags, shell } = AGENTS['claude-code'];
  scene = { call: shell('touch scripted') };
  const claude = runProgram([program, ...flags, '-p', 'make it'], {
    cwd: PROJECT,
    env: { HOME, PATH },
  });
  expect(await claude.exited, claude.output).toBe(0);
  expect(told('touch scripted')).toBeUndefined();
});

it('says nothing of a scripted Codex that has ended', async () => {
  scene = { ending: 'The script is through.' };
  const command = [AGENTS.codex.program, 'exec', '--skip-git-repo-check', 'hello'];
  const codex = runProgram(command, { cwd: PROJECT, env: { HOME, PATH } });
  expect(await codex.exited, codex.output).toBe(0);
  await until('its watcher has ended', () => waits().length === 0, 20);
  expect(told(scene.ending)).toBeUndefined();
});

it("serves MCP with the hooks' token whatever the repository's .env says, through a kill of Onduty", async () => {
  const client = await connectMcp({ HOME }, PROJECT);
  const answer = client.callTool({ name: 'ask', arguments: { question: 'Which port?' } });
  await codeOf('Which port?');
  await onduty.kill();
  onduty = await site.start({ port: new URL(onduty.url).port });
  await onduty.write('4680');
  expect(textOf(await answer)).toBe('4680');
  await client.close();
});

it('is undone to the byte, and its token revoked', async () => {
  await cli('hook', 'uninstall');
  expect(SETTINGS.map(read)).toEqual(before);
  expect(existsSync(join(STATE, 'connection.json'))).toBe(false);
  expect(await onduty.list('tokens')).toMatchObject([{ revokedAt: expect.any(String) }]);
});
