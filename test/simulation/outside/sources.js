import { toInstant } from '@onduty/kernel';
import { SECOND } from '../timeline.js';
import { SECRET } from './office.js';

/** The feeds that routines read. Each may have something new whenever it is read. */
export class Sources {
  #feeds = new Map();

  constructor(run) {
    this.run = run;
  }

  async answer(host, effect) {
    const { faults, random } = this.run;
    await host.pass('before a read');
    const fails = faults.strikes('source fails');
    await host.wait(random.duration(100, fails ? 30 * SECOND : SECOND));
    await host.pass('after a read');

    if (effect.kind === 'recheck') {
      return effect.checks.map(({ source, ids }) =>
        ids.map((id) => (fails ? 'unconfirmed' : this.#recheck(source, id))),
      );
    }
    return fails ? { ok: false, reason: 'HTTP 502' } : { ok: true, items: this.#read(effect) };
  }

  /** A pull request is merged sooner or later. */
  #recheck(source, id) {
    if (source.kind !== 'github') return this.#feeds.get(source.url).get(id);
    const end = this.run.random.chance(0.4) && { state: 'closed', isMerged: true };
    return { id, title: id, state: 'open', ...end };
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
