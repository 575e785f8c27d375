import { toInstant } from '@onduty/kernel';
import { TEAM } from './team.js';
import { shanghai, World } from './world.js';

export const cron = (expression, rest) => ({
  kind: 'cron',
  expression,
  zone: 'Asia/Shanghai',
  ...rest,
});
export const feed = (name) => ({ kind: 'feed', url: `https://example.com/${name}.xml` });
export const REPO = { kind: 'github', repo: 'acme/shop', include: ['issues'] };

export const brief = (sources, rest) => ({
  kind: 'brief',
  schedule: cron('0 8 * * *'),
  sources,
  ...rest,
});

const nameOf = (source) => source.repo ?? /\b(\w+)\.xml/.exec(source.url)?.[1] ?? source.kind;

/** Feeds, one repository's issues and a diary, as the sources would read them. */
export class Web {
  /** By the name of a feed, or "acme/shop". */
  items = new Map();
  /** Why each of them cannot be read. `hang` never answers. */
  faults = new Map();
  meetings = [];
  /** Every errand so far. */
  asked = [];
  /** Called between the read and the check before sending. */
  beforeCheck = () => undefined;

  constructor(world) {
    this.world = world;
    world.sources = (effect) => this.answer(effect);
  }

  publish(name, title, rest) {
    const at = toInstant(this.world.now);
    const id = title.replaceAll(' ', '-');
    const item = { id, title, url: `https://example.com/${encodeURIComponent(id)}`, at, ...rest };
    this.items.set(name, [...(this.items.get(name) ?? []), item]);
    return item;
  }

  open(title) {
    const createdAt = toInstant(this.world.now);
    return this.publish(REPO.repo, title, { state: 'open', version: 'v1', createdAt });
  }

  edit(item, change) {
    Object.assign(item, change, { at: toInstant(this.world.now), version: `${item.version}'` });
  }

  answer(effect) {
    this.asked.push(effect);
    if (effect.kind === 'recheck') this.beforeCheck();
    if (effect.kind === 'recheck') return effect.checks.map((check) => this.#recheck(check));
    const name = effect.kind === 'diary' ? 'diary' : nameOf(effect.source);
    const reason = this.faults.get(name);
    if (reason) return reason === 'hang' ? undefined : { ok: false, reason };
    if (effect.kind === 'diary') return { ok: true, meetings: this.meetings };

    const { since = -Infinity } = effect.position;
    const isRecent = ({ at }) => at === undefined || Date.parse(at) >= since;
    return { ok: true, items: (this.items.get(name) ?? []).filter(isRecent) };
  }

  #recheck({ source, ids }) {
    const name = nameOf(source);
    const find = (id) => this.items.get(name).find((item) => item.id === id) ?? 'gone';
    return ids.map((id) => (this.faults.has(name) ? 'unconfirmed' : find(id)));
  }
}

/** The team's employee at 07:00 on a Monday, with no model unless it is given one. */
export function routineWorld(routines, overrides) {
  const config = { ...TEAM, model: undefined, routines, ...overrides };
  const world = new World({ now: shanghai('07:00'), ...config, routines: {} });
  const web = new Web(world);
  const reconfigure = (changes) => world.configure({ ...config, ...changes });
  reconfigure();
  return { world, web, reconfigure };
}

export function change(world, routine, how, person) {
  const full = how.kind === 'run' ? { runId: world.tick.newId(), dry: false, ...how } : how;
  return world.request(person, { type: 'CHANGE_ROUTINE', routine, change: full });
}

/** How each run ended and why each skip was made, in order. */
export function history(world, name) {
  return world.events
    .filter(({ data }) => name === undefined || data.routine === name)
    .flatMap(({ type, data }) => {
      if (type === 'run.skipped') return `skipped: ${data.reason}`;
      return type === 'run.ended' ? data.outcome : [];
    });
}

export const briefs = (world) => world.sentOf('brief').map(({ text }) => text);

export const bookmarkOf = (world, routine, source) =>
  world.state.routines.all.get(routine).sourceStates.get(source)?.bookmark;
