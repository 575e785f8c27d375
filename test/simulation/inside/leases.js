import { setMaxListeners } from 'node:events';
import { everyShard, LEASE_TTL_MS } from '@onduty/log';
import { SECOND } from '../timeline.js';
import { SERVICES } from './services.js';

/** How long a replica takes to notice that a lease is free, or no longer its own. */
const TICK_MS = LEASE_TTL_MS / 4;
const DRAIN_LIMIT_MS = 12 * SECOND;

/**
 * Stands in for the `ShardKeeper`, whose renewals would take millions of steps a week. It is less
 * careful than the real one, and may give a shard to two replicas: safety must not depend on it.
 */
export class Leases {
  #leases = new Set();
  #everGranted = [];

  constructor(run) {
    this.run = run;
    const shards = everyShard(run.broker.log);
    this.seats = SERVICES.flatMap((service) => shards.map((shard) => ({ service, shard })));
  }

  /** Gives out the shards that nobody serves. */
  review() {
    const { cluster, random } = this.run;
    for (const seat of this.seats) {
      if (seat.lease || cluster.ready.length === 0) continue;
      this.#grant(seat, random.pick(cluster.ready));
    }
  }

  /** Its leases run out, unless it is back in time. */
  fellSilent(host) {
    this.run.timeline.after(LEASE_TTL_MS + this.#tick(), () => {
      if (host.state === 'running') return;
      for (const lease of this.#heldBy(host)) this.#revoke(lease, this.#tick());
      this.review();
    });
  }

  grantTwice(host) {
    const { cluster, random, record } = this.run;
    const rival = cluster.ready.find((replica) => replica.host !== host);
    const lease = random.pick(this.#heldBy(host));
    if (!rival || !lease) return;
    record.disturbed(TICK_MS);
    this.#revoke(lease, 10 * SECOND);
    this.#grant(lease.seat, rival);
  }

  drain(host) {
    const ends = this.#heldBy(host).map(({ draining, lost, ended }) => {
      draining.abort();
      host.after(DRAIN_LIMIT_MS, () => lost.abort());
      return ended;
    });
    return Promise.all(ends);
  }

  /** Node never collects a combined signal that is still listened to, or the run behind it. */
  close() {
    for (const { lost } of this.#everGranted) lost.abort();
  }

  #grant(seat, replica) {
    const { host } = replica;
    const [draining, lost] = [new AbortController(), new AbortController()];
    setMaxListeners(0, lost.signal);
    const lease = { seat, host, draining, lost };
    seat.lease = lease;
    this.#leases.add(lease);
    this.#everGranted.push(lease);
    lease.ended = host
      .wait(0)
      .then(() => replica.serve(seat, { draining: draining.signal, lost: lost.signal }))
      .catch((error) => {
        if (!lost.signal.aborted && !draining.signal.aborted) throw error;
      })
      .then(() => {
        this.#revoke(lease, Infinity);
        this.run.record.disturbed(TICK_MS);
        this.run.timeline.after(this.#tick(), () => this.review());
      });
  }

  #revoke(lease, noticedAfter) {
    this.#leases.delete(lease);
    if (lease.seat.lease === lease) lease.seat.lease = undefined;
    if (noticedAfter < Infinity) lease.host.after(noticedAfter, () => lease.lost.abort());
  }

  #heldBy(host) {
    return [...this.#leases].filter((lease) => lease.host === host);
  }

  #tick() {
    return this.run.random.between(0, TICK_MS);
  }
}
