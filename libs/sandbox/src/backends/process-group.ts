import { spawn } from 'node:child_process';
import { type Backend, signalGroup, spawned } from './backend.js';

/** The kernel closes its input when the worker ends, even by SIGKILL. */
const WATCHER = 'read -r _; kill -s KILL -- "-$0"';

/** Confines nothing, but the program's process group does not outlive it or the worker. */
export const processGroup: Backend = async ({ command, directory, env, proxy }) => {
  const [program = '', ...args] = command;
  const proxied = proxy?.environment(await proxy.listen());
  const child = spawn(program, args, {
    cwd: directory,
    env: { ...env, ...proxied },
    detached: true,
  });
  const signal = (name: NodeJS.Signals) => signalGroup(child.pid, name);
  if (child.pid !== undefined) {
    const watcher = spawn('/bin/sh', ['-c', WATCHER, String(child.pid)], {
      env: {},
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    watcher.on('error', () => signal('SIGKILL'));
    child.once('exit', () => {
      signal('SIGKILL');
      watcher.kill('SIGKILL');
    });
  }
  await spawned(child);
  return { child, signal };
};
