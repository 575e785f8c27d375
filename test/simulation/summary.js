import { createHash } from 'node:crypto';

const number = (value) => value.toLocaleString('en');

/** What a number of runs came to. */
export class Summary {
  seeds = 0;
  failed = 0;
  #commits = 0;
  #events = 0;
  #tally = new Map();
  #digests = createHash('sha256');
  #cpu = process.cpuUsage();

  add({ digest, violations, tally, commits, events }) {
    this.seeds += 1;
    if (violations.length > 0) this.failed += 1;
    this.#commits += commits;
    this.#events += events;
    this.#digests.update(digest);
    const caught = violations.map(({ check }) => [`seeds that break: ${check}`, 1]);
    for (const [key, count] of [...tally, ...caught])
      this.#tally.set(key, (this.#tally.get(key) ?? 0) + count);
  }

  headline() {
    const { user, system } = process.cpuUsage(this.#cpu);
    const work = `${number(this.#commits)} commits, ${number(this.#events)} events`;
    const seconds = ((user + system) / 1e6).toFixed(1);
    return `${number(this.seeds)} seeds, ${number(this.failed)} failed: ${work}, ${seconds} s of CPU`;
  }

  report() {
    const lines = [];
    let heading;
    for (const key of [...this.#tally.keys()].sort()) {
      const [group, what] = key.split(': ');
      if (group !== heading) lines.push('', (heading = group));
      lines.push(`${number(this.#tally.get(key)).padStart(11)}  ${what}`);
    }
    const digest = this.#digests.copy().digest('hex').slice(0, 16);
    return [...lines, '', this.headline(), `digest of the logs: ${digest}`].join('\n');
  }
}
