import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const SHIFTED_CLOCK = new URL('shifted-clock.js', import.meta.url).href;
const running = new Set();
process.on('exit', () => running.forEach((child) => child.signalAll('SIGKILL')));

/** Polls for something that another process brings about, and returns it. */
export async function until(what, look, seconds = 60) {
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (performance.now() > deadline) throw new Error(`${what}: not within ${seconds} s`);
    await sleep(50);
  }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A process and everything that it started, as `{ pid, command }`. */
function familyOf(pid) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,comm='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const family = [{ pid, command: 'node' }];
  for (const member of family) {
    const children = table.filter(([, parent]) => Number(parent) === member.pid);
    family.push(...children.map(([child, , command]) => ({ pid: Number(child), command })));
  }
  return family;
}

export function signalFamily(pid, name) {
  for (const member of familyOf(pid)) {
    try {
      process.kill(member.pid, name);
    } catch {
      // It ended by itself in the meantime.
    }
  }
}

/** Runs a built app. With `clock`, its clock starts from that instant. */
export function runApp(app, args, options) {
  const main = fileURLToPath(new URL(`../../apps/${app}/dist/main.js`, import.meta.url));
  return runScript(main, args, options);
}

/** The same, for any script. `wrapper` is a command that runs it. */
export function runScript(main, args, { env, clock, nodeFlags = [], wrapper = [], ...options }) {
  const preload = clock === undefined ? [] : ['--import', SHIFTED_CLOCK];
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^ONDUTY_(.*_URL|SHARDS|HOST|LOG_.*)$/.test(name) || name.includes('RELEASES'),
  );
  return runProgram([...wrapper, process.execPath, ...nodeFlags, ...preload, main, ...args], {
    ...options,
    env: { ...Object.fromEntries(inherited), SHIFT_CLOCK_MS: clock - Date.now(), ...env },
  });
}

/** Runs a program, which is killed at the latest when this process exits. */
export function runProgram([program, ...args], { onLine, ...options }) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });

  const handle = {
    output: '',
    exited: once(child, 'close').then(([code]) => {
      running.delete(handle);
      return code;
    }),
    alive: () => running.has(handle),
    family: () => familyOf(child.pid),
    signal: (name) => child.kill(name),
    signalAll(name) {
      if (handle.alive()) signalFamily(child.pid, name);
    },
    /** `kill -9` for the process and its servers. */
    kill() {
      handle.signalAll('SIGKILL');
      return handle.exited;
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (handle.output += text));
    if (onLine) createInterface(stream).on('line', onLine);
  }
  running.add(handle);
  return handle;
}
