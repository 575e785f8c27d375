export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A run needs a few thousand. One that takes this many is going round in circles. */
const MAX_TASKS = 400_000;

/** True time. It jumps from each task to the next, so an idle week costs nothing. */
export class Timeline {
  /** The latest first. Tasks of one instant run in the order in which they were set. */
  #tasks = [];
  #done = 0;

  constructor(now) {
    this.now = now;
  }

  /** Returns a function that cancels it. */
  after(ms, run) {
    const task = { at: this.now + Math.max(0, ms), run };
    const index = this.#tasks.findLastIndex(({ at }) => at > task.at);
    this.#tasks.splice(index + 1, 0, task);
    return () => {
      const found = this.#tasks.lastIndexOf(task);
      if (found !== -1) this.#tasks.splice(found, 1);
    };
  }

  sleep(ms) {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  async runUntil(end) {
    for (;;) {
      // Every promise that can settle does so first. No real timer or socket gets a turn.
      await new Promise(process.nextTick);
      if (!(this.#tasks.at(-1)?.at <= end)) break;
      if (++this.#done > MAX_TASKS) throw new Error('the run never comes to rest');
      const { at, run } = this.#tasks.pop();
      this.now = at;
      run();
    }
    this.now = end;
  }
}
