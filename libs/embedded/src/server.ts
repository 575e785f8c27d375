import { randomInt } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Child, type ChildCommand, fileOf, type Home, startChild } from './child.js';
import { readIfPresent } from './files.js';

export interface Server {
  /** Carries the generated credentials. */
  url: string;
  pid: number;
  stop(): Promise<void>;
  /** Resolves when the server ends, whether it was stopped or died. */
  exited: Promise<void>;
}

export interface ServerOptions {
  dataDir: string;
  /** Laid over `process.env`. */
  env?: NodeJS.ProcessEnv;
  /** Hears of slow or surprising steps, such as a download. */
  report?: (line: string) => void;
}

interface Recipe {
  command(port: number): ChildCommand;
  url(port: number): string;
  /** What it prints once it takes clients. */
  ready: string;
  /** What it prints when it fails for a reason that passes by itself. */
  busy?: string;
}

export const LOOPBACK = '127.0.0.1';

/** Recovering a large log after a crash takes a while. */
const START_TIMEOUT_MS = 300_000;
const POLL_MS = 20;
const RETRY_MS = 250;
const MAX_ATTEMPTS = 40;
const PORT_TAKEN = /address already in use/i;

/** Starts a server on the port it had before, or on another if that one is taken. */
export async function launchServer(home: Home, recipe: Recipe): Promise<Server> {
  const portFile = fileOf(home, 'port');
  let port = Number(await readIfPresent(portFile)) || randomPort();
  for (let attempt = 1; ; attempt++) {
    const child = await startChild(home, recipe.command(port));
    try {
      if (await becomesReady(child, recipe.ready)) {
        await writeFile(portFile, `${port}\n`);
        const { pid, exited } = child;
        return { url: recipe.url(port), pid, exited, stop: () => child.stop() };
      }
    } catch (error) {
      await child.stop();
      throw error;
    }

    const output = await child.output();
    const portTaken = PORT_TAKEN.test(output);
    const busy = recipe.busy !== undefined && output.includes(recipe.busy);
    if (attempt === MAX_ATTEMPTS || !(portTaken || busy)) {
      throw await child.failure(`${home.name} did not start (${String(child.outcome())})`);
    }
    if (portTaken) port = randomPort();
    else await sleep(RETRY_MS);
  }
}

/** Below the range of outgoing connections, one of which could take the port during a restart. */
function randomPort(): number {
  return randomInt(20_000, 32_768);
}

async function becomesReady(child: Child, ready: string): Promise<boolean> {
  const deadline = performance.now() + START_TIMEOUT_MS;
  while (child.outcome() === undefined) {
    if ((await child.output()).includes(ready)) return true;
    if (performance.now() > deadline) {
      throw await child.failure(`The server was not ready after ${START_TIMEOUT_MS / 1000} s`);
    }
    await sleep(POLL_MS);
  }
  return false;
}
