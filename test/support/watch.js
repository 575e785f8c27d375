import { randomUUID } from 'node:crypto';
import { CATALOGUE } from '@onduty/employee';
import { attentionAt } from '@onduty/incidents';
import { Watchdog } from '@onduty/watchdog';
import { HOUR, MINUTE, SECOND } from './world.js';

const ROUND = 10 * SECOND;
const THRESHOLDS = {
  graceMs: MINUTE,
  silenceMs: 10 * MINUTE,
  reviewMs: 15 * MINUTE,
  repeatMs: HOUR,
};

/** Production watchdogs on a `World`, whose `down` may also hold nats, disk, postgres and projector. */
export class Watch {
  alerts = [];
  prompts = [];
  /** Answers for the model. */
  model = () => ({ drifting: false, reason: 'On track' });
  /** Called before each round. */
  meanwhile = () => undefined;
  #checkpoint = 0;

  constructor(world, count = 1) {
    this.world = world;
    this.watchdogs = Array.from({ length: count }, () => this.#create());
  }

  restart() {
    this.watchdogs = this.watchdogs.map(() => this.#create());
  }

  /** Returns `opened stalled loop` and the like, for each alert that was raised meanwhile. */
  async runFor(duration) {
    const before = this.alerts.length;
    for (const end = this.world.now + duration; this.world.now < end;) {
      this.world.runFor(ROUND);
      this.meanwhile();
      const sight = this.#sight();
      await Promise.all(this.watchdogs.map((watchdog) => watchdog.round(sight)));
    }
    return this.alerts.slice(before).map(({ type, incident: { cause, subject } }) => {
      return `${type.replace('incident.', '')} ${cause} ${subject}`;
    });
  }

  acknowledge() {
    return this.watchdogs[0].acknowledge(this.alerts.at(-1).incident.id);
  }

  #sight() {
    const { down, log } = this.world;
    if (!down.has('projector') && !down.has('postgres')) this.#checkpoint = log.length;
    const probe = (server, sequence) =>
      down.has(server) ? { problem: 'refused' } : { positions: new Map([[0, sequence]]) };
    return {
      nats: probe('nats', log.length),
      postgres: probe('postgres', this.#checkpoint),
      diskShortage: down.has('disk') ? 'The disk is nearly full.' : undefined,
    };
  }

  #create() {
    const { world } = this;
    const fail = (details) => {
      throw details.err;
    };
    return new Watchdog({
      thresholds: THRESHOLDS,
      logger: { warn: fail, error: fail },
      tick: () => ({ now: world.now, newId: randomUUID }),
      alert: (alert) => this.alerts.push(alert),
      log: {
        employees: () =>
          [...world.shard.employees.values()].filter((state) => attentionAt(state) <= world.now),
        employee: (id) => world.shard.employees.get(id),
        append: async (event) => world.commit(CATALOGUE[event.type].writer, [event]),
      },
      ask: async ({ prompt }) => {
        this.prompts.push(prompt);
        const reply = { kind: 'answer', value: this.model(prompt), raw: '' };
        return { calls: [{ model: 'scripted', spent: world.cost, reply }], secrets: [] };
      },
    });
  }
}
