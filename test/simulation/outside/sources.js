import { toInstant } from '@onduty/events';
import { SECOND } from '../timeline.js';
import { SECRET } from './office.js';

/** The feeds that routines read. Each may have something new whenever it is read. */
export class Sources {
  #feeds = new Map();

  constructor(run) {
    this.run = run;
  }

  async answer(host, errand) {
    const { faults, random } = this.run;
    await host.pass('before a read');
    const fails = faults.strikes('source fails');
    await host.wait(random.duration(100, fails ? 30 * SECOND : SECOND));
    await host.pass('after a read');

    if (errand.kind === 'recheck') {
      return errand.checks.map(({ source, ids }) =>
        ids.map((id) => (fails ? 'unconfirmed' : this.#feeds.get(source.url).get(id))),
      );
    }
    return fails ? { ok: false, reason: 'HTTP 502' } : { ok: true, items: this.#read(errand) };
  }

  #read({ source: { url }, position: { since = -Infinity } }) {
    const { random, timeline } = this.run;
    const items = this.#feeds.get(url) ?? new Map();
    this.#feeds.set(url, items);
    if (random.chance(0.7)) {
      const id = `post-${items.size + 1}`;
      const title = random.pick([`News ${id}`, `Leak ${id} ${SECRET}`]);
      items.set(id, { id, title, url: `${url}/${id}`, at: toInstant(timeline.now) });
    }
    return [...items.values()].filter(({ at }) => Date.parse(at) >= since);
  }
}
