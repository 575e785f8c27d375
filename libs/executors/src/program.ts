import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Program {
  command: string[];
  directory: string;
  env: NodeJS.ProcessEnv;
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  /** Resolves once its whole group has ended, with what went wrong unless it exited with 0. */
  ended: Promise<string | undefined>;
  end: () => void;
}

const GRACE_MS = 1000;
export const MAX_OUTPUT_BYTES = 4_000_000;

/** Starts a program without a shell, in a process group that does not outlive it. */
export async function startProgram({ command, directory, env }: Program): Promise<Started> {
  const [program = '', ...args] = command;
  const child = spawn(program, args, { cwd: directory, env, detached: true });
  await once(child, 'spawn').catch((error: unknown) => {
    const { code = 'unknown cause' } = error as NodeJS.ErrnoException;
    const why = code === 'ENOENT' ? 'was not found' : `could not be started (${code})`;
    throw new Error(`The program ${program} ${why}.`);
  });
  // A program need not read its input.
  child.stdin.on('error', () => undefined);

  let killing: NodeJS.Timeout | undefined;
  async function outcome(): Promise<string | undefined> {
    const closed = once(child, 'close');
    await once(child, 'exit');
    clearTimeout(killing);
    signalGroup(child, 'SIGKILL');
    // A process that has left the group may hold the pipes open for ever.
    await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
    child.stdout.destroy();
    child.stderr.destroy();

    const { exitCode, signalCode } = child;
    if (signalCode !== null) return `${basename(program)} was ended by ${signalCode}.`;
    return exitCode ? `${basename(program)} exited with code ${exitCode}.` : undefined;
  }

  function end(): void {
    if (killing || child.exitCode !== null || child.signalCode !== null) return;
    signalGroup(child, 'SIGTERM');
    killing = setTimeout(() => signalGroup(child, 'SIGKILL'), GRACE_MS);
  }

  return { child, ended: outcome(), end };
}

function signalGroup({ pid }: { pid?: number }, signal: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(-pid, signal);
  } catch {
    // Nothing is left of the group.
  }
}

interface Exchange extends Program {
  input: string;
  signal: AbortSignal;
  maxOutputBytes?: number;
  onOutput: (line: string) => void;
  onErrorOutput: (line: string) => void;
}

/** Resolves with what went wrong, unless it exited with 0. Throws if it could not run to its end. */
export async function runProgram(exchange: Exchange): Promise<string | undefined> {
  const { signal, maxOutputBytes = MAX_OUTPUT_BYTES } = exchange;
  signal.throwIfAborted();
  const { child, ended, end } = await startProgram(exchange);
  const listener = addAbortListener(signal, end);

  let excess: Error | undefined;
  readLines(child.stdout, maxOutputBytes, exchange.onOutput, () => {
    excess = new Error(`Stopped for printing more than ${maxOutputBytes / 1e6} MB.`);
    end();
  });
  readLines(child.stderr, MAX_OUTPUT_BYTES, exchange.onErrorOutput);
  child.stdin.end(`${exchange.input}\n`);

  const fault = await ended;
  listener[Symbol.dispose]();
  signal.throwIfAborted();
  if (excess) throw excess;
  return fault;
}

/** Whatever comes after `maxBytes` is dropped. */
export function readLines(
  input: Readable,
  maxBytes: number,
  onLine: (line: string) => void,
  onExcess?: () => void,
): void {
  const lines = createInterface({ input, crlfDelay: Infinity }).on('line', onLine);
  let bytes = 0;
  input.on('data', function count(chunk: Buffer) {
    bytes += chunk.length;
    if (bytes <= maxBytes) return;
    lines.close();
    input.off('data', count).resume();
    onExcess?.();
  });
}
