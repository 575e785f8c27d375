import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { freePort, until } from '../support/processes.js';
import { startSink } from '../support/sink.js';
import { plainEnv, ROOT, run, scratch, start } from './support/run.js';
import { clientOf, fetchConsole, WEBHOOK_SECRET, writeEmployee } from './support/story.js';

const TOKEN = 'an-admin-token-for-a-test';

async function packedFile() {
  const dir = await scratch();
  await run(['nice', 'npm', 'pack', '--silent', '--pack-destination', dir], { cwd: ROOT });
  return join(dir, (await readdir(dir))[0]);
}

describe.each([
  ["npm pack's file", packedFile],
  ['a git URL', () => `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`],
])('installed from %s', (_source, locate) => {
  let cwd, sink;

  beforeAll(async () => {
    [cwd, sink] = await Promise.all([scratch(), startSink()]);
    await writeFile(join(cwd, 'package.json'), '{}');
    const flags = ['--prefer-offline', '--no-audit', '--no-fund'];
    await run(['nice', 'npm', 'install', ...flags, await locate()], { cwd });
  });
  afterAll(() => sink.close());

  it('makes an employee, serves the console and keeps a reminder', async () => {
    const onduty = join(cwd, 'node_modules/.bin/onduty');
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const env = { ...plainEnv(), ONDUTY_PORT: port, ONDUTY_ADMIN_TOKEN: TOKEN, WEBHOOK_SECRET };

    await run([onduty, 'init', '--yes'], { cwd, env });
    const [id] = await readdir(join(cwd, 'employees'));
    await writeEmployee(join(cwd, 'employees/hooked'), sink);
    const running = start([onduty, 'start'], { cwd, env });
    await running.untilOk(`${url}/readyz`);

    expect((await fetchConsole(url)).headers.get('content-type')).toMatch(/script/);
    const made = clientOf(url, TOKEN, id);
    await made.write('remind me tomorrow to rest');
    await until('a promise', async () => (await made.list('commitments')).length === 1);

    await clientOf(url, TOKEN, 'hooked').write('remind me in 1 second to stretch');
    expect((await until('the reminder', () => sink.ofKind('reminder')[0])).text).toContain(
      'stretch',
    );
    await running.until('the watchdog', () => running.output.includes('"name":"watchdog"'));
    expect(await running.stop()).toBe(0);
  });
});
