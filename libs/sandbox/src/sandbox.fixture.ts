import { spawn } from 'node:child_process';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { inFreshDirectory, startProgram } from './index.js';

const { PATH } = process.env;
export const sh = (script) => ['sh', '-c', script];
export const node = (script) => [process.execPath, '-e', script];

/** A user's home, with an Onduty that was started in `office`. */
export async function createHome() {
  const home = await realpath(await mkdtemp(join(tmpdir(), 'onduty-home-')));
  onTestFinished(() => rm(home, { recursive: true, force: true }));
  for (const folder of ['office/.onduty', 'office/employees/ada', '报告 out']) {
    await mkdir(join(home, folder), { recursive: true });
  }
  await writeFile(join(home, 'office/.onduty/admin-token'), 'the token');
  await writeFile(join(home, 'office/employees/ada/employee.yaml'), 'name: Ada');
  await writeFile(join(home, 'notes'), 'my notes');
  const workerEnv = {
    HOME: home,
    ONDUTY_DATA_DIR: join(home, 'office/.onduty'),
    ONDUTY_EMPLOYEES_DIR: join(home, 'office/employees'),
  };
  return { home, workerEnv };
}

export function run(command, { sandbox, writes = false, workerEnv = {}, env } = {}) {
  return inFreshDirectory(async (directory) => {
    const { child, ended } = await startProgram({
      command,
      directory,
      env: { PATH, HOME: workerEnv.HOME, ...env },
      confinement: { sandbox, writes, workerEnv },
    });
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk) => (output += chunk));
    child.stderr.resume();
    const fault = await ended;
    return { output: output.trim(), fault };
  });
}

/** The names of the shell commands that succeed. */
export function trying(commands) {
  const lines = Object.entries(commands).map(
    ([name, command]) => `(${command}) >/dev/null && echo ${name}`,
  );
  return sh(`{ ${lines.join('; ')}; } | xargs`);
}

export function startWorker(command, { cwd, workerEnv, env, ...confinement } = {}) {
  const program = JSON.stringify({ command, env: { PATH, ...env }, ...confinement });
  const child = spawn(process.execPath, [join(import.meta.dirname, 'worker.fixture.js'), program], {
    cwd,
    env: { ...process.env, ...workerEnv },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, output: async () => (await text(child.stdout)).trim() };
}
