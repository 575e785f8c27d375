import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from './files.js';

/** `<pid>@<when it started>`: unlike a bare pid, it is never given to another process. */
export type ProcessId = string;

const POLL_MS = 20;

export function pidOf(id: ProcessId): number {
  return Number.parseInt(id, 10);
}

/** Undefined once the process has ended, even if it lingers as a zombie. */
export function identifyProcess(pid: number): ProcessId | undefined {
  const started = process.platform === 'linux' ? startFromProc(pid) : startFromPs(pid);
  return started === undefined ? undefined : `${pid}@${started}`;
}

export function ownProcessId(): ProcessId {
  const id = identifyProcess(process.pid);
  if (id === undefined) throw new Error('The embedded servers need /proc on Linux, or else ps');
  return id;
}

export function isRunning(id: ProcessId): boolean {
  return identifyProcess(pidOf(id)) === id;
}

export async function endsWithin(id: ProcessId, timeoutMs: number): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (isRunning(id)) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** Signals the process group that `id` leads, unless it has ended. */
export function signalProcess(id: ProcessId, signal: NodeJS.Signals): void {
  try {
    if (isRunning(id)) process.kill(-pidOf(id), signal);
  } catch (error) {
    if (!hasCode(error, 'ESRCH')) throw error;
  }
}

function startFromProc(pid: number): string | undefined {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH')) return undefined;
    throw error;
  }
  // The fields after the program's name, which may itself hold spaces and brackets: see proc(5).
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, threads, ticksAfterBoot = ''] = [fields[0], fields[17], fields[19]];
  // A zombie's other threads may still hold its ports and files.
  if (state === 'Z' && Number(threads) <= 1) return undefined;
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  return `${boot}.${ticksAfterBoot}`;
}

function startFromPs(pid: number): string | undefined {
  const { stdout, status } = spawnSync('ps', ['-o', 'state=', '-o', 'lstart=', '-p', `${pid}`], {
    encoding: 'utf8',
    env: { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' },
  });
  if (status !== 0) return undefined;
  const [state = '', ...started] = stdout.trim().split(/\s+/);
  return state.startsWith('Z') ? undefined : started.join('-');
}
