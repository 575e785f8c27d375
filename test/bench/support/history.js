// Makes weeks of history in a minute: the production steps run in memory, on a clock of their own,
// and their commits go to the real log.
import { randomUUID } from 'node:crypto';
import { traitsOf } from '@onduty/channels';
import { outboxProcessor, outcomeOf } from '@onduty/delivery';
import {
  coordinatorProcessor,
  decodeCommit,
  emptyShard,
  encodeCommit,
  foldCommit,
  headOf,
  loopProcessor,
  receivedEvent,
} from '@onduty/employee';
import { traceIdFrom } from '@onduty/intake';
import { schedulerProcessor, startChain } from '@onduty/kernel';
import { everyShard, shardOf } from '@onduty/log';
import { plan, systemClock } from '@onduty/runtime';
import { sum } from './usage.js';
import { messageFrom, personAsking, request } from './workload.js';

const EVENTS_A_REMINDER = 10;
const MINUTE_MS = 60_000;
const SPAN_MS = 28 * 24 * 60 * MINUTE_MS;
/** Requests that arrive together, and share their commits. */
const WAVE = 100;
const PROCESSORS = [
  schedulerProcessor,
  loopProcessor,
  coordinatorProcessor,
  outboxProcessor(traitsOf),
];

/** Leaves so many reminders open, with ten events for each. Resolves with the number of events. */
export async function writeHistory(log, shards, { reminders, employees }) {
  const past = new Past(log, shards);
  const began = Date.now() - SPAN_MS - 60 * MINUTE_MS;

  for (let first = 0; first < reminders; first += WAVE) {
    const wave = Array.from({ length: Math.min(WAVE, reminders - first) }, (_, n) => first + n);
    past.now = Math.max(past.now, began + Math.round((SPAN_MS * first) / reminders));
    await past.hear(wave.map((n) => request(n, employees)));

    // The other events are of reminders that fell due and were confirmed.
    for (let n = first; past.events < EVENTS_A_REMINDER * (first + wave.length); n++) {
      const say = (text) => [messageFrom(personAsking(n), randomUUID(), text, employees)];
      await past.hear(say('remind me in 1 minute to stretch'));
      past.now += MINUTE_MS;
      await past.hear([]);
      past.now += 1000;
      await past.hear(say('done'));
    }
  }

  const open = sum(past.employees().map(({ commitments }) => commitments.all.size));
  if (open !== reminders) throw new Error(`${open} reminders are open, and not ${reminders}`);
  return past.events;
}

/** The commits by which an employee is hired, and is asked for reminders, five by each person. */
export async function writeFirstDay(employee, config, reminders) {
  const commits = [];
  const log = { shards: 1, append: (_, writer, payload) => commits.push({ writer, payload }) };
  const past = new Past(log, [emptyShard()]);
  past.now = Date.now() - 60 * MINUTE_MS;
  await past.hire(employee, config);
  const requests = Array.from({ length: reminders }, (_, n) => {
    const sender = { id: `person-${Math.floor(n / 5)}` };
    const text = `remind me in 60 days to file report ${n}`;
    return { employee, message: { id: `request-${n}`, conversation: sender.id, sender, text } };
  });
  await past.hear(requests);
  return commits;
}

class Past {
  now = 0;
  events = 0;

  constructor(log, shards) {
    this.log = log;
    this.shards = shards;
  }

  get tick() {
    return { now: this.now, newId: systemClock.newId };
  }

  employees() {
    return this.shards.flatMap((shard) => [...shard.employees.values()]);
  }

  async hire(employee, config) {
    const emit = startChain(employee, { kind: 'operator' }, traceIdFrom(), this.tick);
    const submitted = emit('config.submitted', { config, digest: 'made' });
    await this.#commit(shardOf(employee, this.log.shards), 'api', [submitted]);
    await this.hear([]);
  }

  /** Takes the messages, and steps until nothing is left to do. Every send is confirmed. */
  async hear(requests) {
    for (const shard of everyShard(this.log)) {
      const { employees } = this.shards[shard];
      const received = requests
        .filter(({ employee }) => shardOf(employee, this.log.shards) === shard)
        .map(({ employee, message }) => {
          const arrival = { channel: 'webhook', message, traceId: traceIdFrom() };
          return receivedEvent(employees.get(employee), arrival, this.tick);
        });
      await this.#commit(shard, 'ingress', received);

      for (let before; before !== this.events;) {
        before = this.events;
        for (const processor of PROCESSORS) await this.#step(shard, processor);
      }
    }
  }

  async #step(shard, processor) {
    const moves = [...this.shards[shard].employees.values()]
      .filter((state) => processor.wakeAt(state) <= this.now)
      .flatMap((state) => [...processor.step(state, this.tick)].map((job) => job.run()));
    const events = moves.flatMap((move) => move.events);
    await this.#commit(shard, processor.writer, events);

    const attempts = moves.flatMap(({ effect }) => effect ?? []);
    const receipts = attempts.map((one) => outcomeOf(one, { outcome: 'confirmed' }, this.tick));
    await this.#commit(shard, processor.writer, receipts);
  }

  async #commit(shard, writer, events) {
    if (events.length === 0) return;
    const state = this.shards[shard];
    const { encoded } = plan({ events }, writer);
    const payload = encodeCommit(randomUUID(), headOf(state, writer).epoch, [encoded]);
    const sequence = await this.log.append(shard, writer, payload);
    foldCommit(state, { sequence, writer }, decodeCommit(payload, writer));
    this.events += events.length;
  }
}
