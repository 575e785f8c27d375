import { memoryLog } from '@onduty/log';
import { snapshotsIn } from '@onduty/runtime';
import { MINUTE, SECOND } from '../timeline.js';

const TIMEOUT_MS = 3 * SECOND;

function memoryBlobs() {
  const blobs = new Map();
  return {
    get: async (name) => blobs.get(name),
    put: async (name, bytes) => void blobs.set(name, bytes),
  };
}

/** NATS as a process meets it: the log and the object store, behind a network that fails. */
export class Broker {
  bodies = memoryBlobs();
  #downUntil = 0;

  constructor(run, shards) {
    this.run = run;
    this.log = memoryLog(shards, 'simulated');
    this.snapshots = snapshotsIn(memoryBlobs(), this.log.incarnation);
  }

  get isDown() {
    return this.run.timeline.now < this.#downUntil;
  }

  goDown(duration) {
    this.#downUntil = Math.max(this.#downUntil, this.run.timeline.now + duration);
    this.run.record.disturbed(duration);
  }

  /** The `Log` of one process. */
  connect(host) {
    const { incarnation, shards } = this.log;
    return {
      incarnation,
      shards,
      append: (...commit) => this.#append(host, commit),
      read: (...range) => this.#read(host, range),
      lastSequence: async (shard) => {
        await host.wait(this.#latency());
        return this.log.lastSequence(shard);
      },
    };
  }

  async #append(host, commit) {
    const { faults, random, record, timeline } = this.run;
    const [, writer] = commit;
    await host.pass(`before an append by ${writer}`);
    if (this.isDown || faults.strikes('append refused', writer)) {
      record.disturbed(0);
      await host.wait(this.#latency());
      throw new Error('no responders');
    }

    const landsLate = faults.strikes('append lands late', writer);
    const delay = landsLate ? random.duration(SECOND, MINUTE) : this.#latency();
    // It is on its way, whatever becomes of its sender.
    const stored = timeline.sleep(delay).then(() => this.#store(...commit));
    if (landsLate || faults.strikes('acknowledgement lost', writer)) {
      record.disturbed(TIMEOUT_MS);
      await host.wait(TIMEOUT_MS);
      throw new Error('timeout');
    }

    await host.wait(delay + this.#latency());
    await host.pass(`after an append by ${writer}`);
    const sequence = await stored;
    if (sequence === undefined) throw new Error('wrong last sequence');
    return sequence;
  }

  async #store(shard, writer, payload, expected) {
    const { record } = this.run;
    const sequence = await this.log.append(shard, writer, payload, expected).catch(() => undefined);
    if (sequence === undefined) record.count('outcomes', 'append stopped by the fence', writer);
    else record.stored(shard, { sequence, writer, payload });
    return sequence;
  }

  async *#read(host, range) {
    const { faults, random, record, timeline } = this.run;
    const backlog = record.commits.length;
    for await (const entry of this.log.read(...range)) {
      if (entry.sequence > backlog) {
        const isSlow = faults.strikes('slow read', host.name);
        const lag = isSlow ? random.duration(50, 15 * SECOND) : this.#latency();
        if (isSlow) record.disturbed(lag);
        await host.wait(Math.max(lag, this.#downUntil - timeline.now));
      }
      yield entry;
    }
  }

  #latency() {
    return this.run.random.between(1, 4);
  }
}
