import { fork, type ChildProcess } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Settings } from '@onduty/config';
import type { Say } from './terminal.js';

const FIRST_RESTART_MS = 1000;
const LONGEST_RESTART_MS = 60_000;
/** A small young generation saves memory. Much smaller, and folding a busy log costs more. */
const SMALL_HEAP = '--max-semi-space-size=4';

export interface WatchdogOptions {
  settings: Settings;
  apiUrl: string;
  /** Where its log goes in place of standard output. */
  logFile: string | undefined;
  say: Say;
}

/** Runs the watchdog as a child, again whenever it dies. Returns a function that ends it. */
export function keepWatchdog(options: WatchdogOptions): () => void {
  let child: ChildProcess;
  let restart: NodeJS.Timeout | undefined;
  let delayMs = FIRST_RESTART_MS;

  function start(): void {
    const startedAt = performance.now();
    child = forkWatchdog(options);
    child.on('error', (error) => options.say(`The watchdog cannot be run: ${error.message}`));
    child.once('close', () => {
      if (performance.now() - startedAt > LONGEST_RESTART_MS) delayMs = FIRST_RESTART_MS;
      restart = setTimeout(() => {
        options.say('The watchdog has stopped. Starting it again.');
        start();
      }, delayMs);
      delayMs = Math.min(2 * delayMs, LONGEST_RESTART_MS);
    });
  }

  start();
  return () => {
    clearTimeout(restart);
    // It has nothing to hand over, and this ends even one that is frozen.
    child.removeAllListeners('close').kill('SIGKILL');
  };
}

function forkWatchdog({ settings, apiUrl, logFile }: WatchdogOptions): ChildProcess {
  const given = Object.entries(settings)
    // It has been read into milliseconds, which is not how it is typed.
    .filter(([name]) => name !== 'ONDUTY_RETENTION')
    .map(([name, value]) => [name, String(value)] as const);
  const output = logFile === undefined ? 'inherit' : openSync(logFile, 'a');
  try {
    return fork(fileURLToPath(import.meta.resolve('@onduty/watchdog/main')), {
      execArgv: [...process.execArgv, SMALL_HEAP],
      // Any free port will do, unless ONDUTY_WATCHDOG_PORT names one.
      env: { ONDUTY_URL: apiUrl, ...process.env, ...Object.fromEntries(given), ONDUTY_PORT: '0' },
      stdio: ['ignore', output, output, 'ipc'],
    });
  } finally {
    if (output !== 'inherit') closeSync(output);
  }
}
