import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../support/processes.js';

const RESTART_DELAY_MS = 1000;
const READY_WITHIN_SECONDS = 300;
/** After this a process that was asked to stop is killed, as an orchestrator would. */
const GRACE_MS = 45_000;

/** A process that is started again whenever it ends unasked. Its output goes to `<name>.log`. */
export class Supervised {
  ready = false;
  /** `{ at, reason }` for each time that it broke down after it was ready, or would not stop. */
  mishaps = [];
  /** How often it ended before it was ready, as a service does while NATS is out of reach. */
  failedStarts = 0;
  #child;
  #wanted = false;

  /** `run(options)` starts it, and `hear(line)` says whether that line means that it is ready. */
  constructor({ name, role, logDir, run, hear }) {
    Object.assign(this, { name, role, run, hear, logFile: join(logDir, `${name}.log`) });
  }

  async start() {
    this.#wanted = true;
    void this.#keepRunning();
    await until(`${this.name} ready`, () => this.ready, READY_WITHIN_SECONDS);
  }

  kill() {
    return this.#end('SIGKILL');
  }

  async stop() {
    const overdue = setTimeout(() => {
      this.mishaps.push({ at: Date.now(), reason: `not stopped after ${GRACE_MS / 1000} s` });
      this.#child.signal('SIGKILL');
    }, GRACE_MS);
    await this.#end('SIGTERM');
    clearTimeout(overdue);
  }

  freeze() {
    this.#child.signal('SIGSTOP');
  }

  thaw() {
    this.#child.signal('SIGCONT');
  }

  async #end(signal) {
    this.#wanted = false;
    this.ready = false;
    this.#child?.signal(signal);
    await this.#child?.exited;
  }

  async #keepRunning() {
    let lastLine;
    const onLine = (line) => {
      lastLine = line;
      appendFileSync(this.logFile, `${line}\n`);
      if (this.hear(line) && this.#wanted) this.ready = true;
    };
    // In a session of its own, so that a terminal's Ctrl-C reaches only the harness.
    const child = this.run({ onLine, detached: true });
    this.#child = child;
    await child.exited;
    if (this.ready) this.mishaps.push({ at: Date.now(), reason: `ended: ${lastLine}` });
    else if (this.#wanted && this.#child === child) this.failedStarts += 1;
    this.ready = false;

    await sleep(RESTART_DELAY_MS);
    if (this.#wanted && this.#child === child) void this.#keepRunning();
  }
}
