import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Layout } from '../layout.js';
import type { Proxy } from '../proxy/proxy.js';

export interface Launch {
  command: string[];
  directory: string;
  env: NodeJS.ProcessEnv;
  /** Asked for only by a backend that confines. */
  layout: () => Promise<Layout>;
  /** If given, it is the program's only way to the network. */
  proxy?: Proxy;
}

export interface Spawned {
  child: ChildProcessWithoutNullStreams;
  /** Signals the program and all that it has started. */
  signal: (name: NodeJS.Signals) => void;
}

/** One way to start a program, so that it ends with this process however that ends. */
export type Backend = (launch: Launch) => Promise<Spawned>;

export async function spawned(child: ChildProcessWithoutNullStreams): Promise<void> {
  await once(child, 'spawn');
  // A program need not read its input.
  child.stdin.on('error', () => undefined);
}

/** A quick program may have exited before its backend returns. */
export async function exited(child: ChildProcessWithoutNullStreams): Promise<void> {
  if (child.exitCode === null && child.signalCode === null) await once(child, 'exit');
}

export function signalGroup(leader: number | undefined, name: NodeJS.Signals): void {
  try {
    if (leader !== undefined) process.kill(-leader, name);
  } catch {
    // Nothing is left of the group.
  }
}
