import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { Broker, LEASE_TTL_MS } from '@onduty/log';
import { Replica, untilEnding, type ShardLease } from '@onduty/runtime';
import { z } from 'zod';
import { shardUnavailable } from './problem.js';
import { ShardRunner } from './shard-runner.js';
import { SHARDED_BY } from './tokens.js';
import { Tunnel } from './tunnel.js';

/** By then a shard whose holder died should have another. */
export const TAKEOVER_MS = 2 * LEASE_TTL_MS;
/** A holder that is dead is known at once. This is for one that is frozen, or cut off. */
const OPEN_WITHIN_MS = 1500;
const BETWEEN_TRIES_MS = 200;
const LAST_CALLS_MS = 5000;

type Acceptor = (tunnel: Tunnel, shard: number) => void;

/**
 * Connects to the replica of this service that holds a shard. Only a lease loads a shard, and never
 * a request: while a shard has no holder, its requests wait for the next.
 */
@Injectable()
export class Holders implements BeforeApplicationShutdown {
  private readonly held = new Set<number>();
  private readonly acceptors = new Map<string, Acceptor>();
  private readonly calls = new Set<Promise<void>>();

  constructor(
    @Inject(SHARDED_BY) private readonly lease: string | null,
    private readonly broker: Broker,
    private readonly replica: Replica,
    private readonly shards: ShardRunner,
  ) {}

  /** Takes the tunnels that are opened under a name. Call it before the application starts. */
  accept(name: string, acceptor: Acceptor): void {
    if (this.lease !== null && this.acceptors.size === 0)
      this.shards.addJob(this.lease, this.replica, ({ shard }, lease) => this.serve(shard, lease));
    this.acceptors.set(name, acceptor);
  }

  holds(shard: number): boolean {
    return this.held.has(shard);
  }

  /** Undefined when this replica is the holder. Rejects with a 503 if none is found in time. */
  async connect(shard: number, name: string, signal: AbortSignal): Promise<Tunnel | undefined> {
    const { broker } = this;
    while (!this.holds(shard)) {
      if (!broker.connected) throw shardUnavailable(shard, 'the log is out of reach');
      if (signal.aborted) throw shardUnavailable(shard, 'no replica answers for it');
      const answer = await broker.connection
        .request(this.subjectOf(`shard.${shard}`), name, { timeout: OPEN_WITHIN_MS })
        .catch(() => undefined);
      const id = z.uuid().safeParse(answer?.string()).data;
      if (id) return this.tunnel(id, 'caller', 'holder');
      await sleep(BETWEEN_TRIES_MS);
    }
    return undefined;
  }

  /** What other replicas have passed here is finished, as this one's own requests are. */
  async beforeApplicationShutdown(): Promise<void> {
    if (this.acceptors.size === 0) return;
    await this.shards.stop();
    await Promise.race([Promise.all(this.calls), sleep(LAST_CALLS_MS, undefined, { ref: false })]);
  }

  private async serve(shard: number, lease: ShardLease): Promise<void> {
    const refused = new AbortController();
    const subscription = this.broker.connection.subscribe(this.subjectOf(`shard.${shard}`), {
      callback: (error, message) => {
        if (error) return refused.abort(error);
        const acceptor = this.acceptors.get(message.string());
        if (acceptor && this.holds(shard)) message.respond(this.open(shard, acceptor));
      },
    });
    this.held.add(shard);
    await untilEnding({ ...lease, lost: AbortSignal.any([lease.lost, refused.signal]) });
    this.held.delete(shard);
    subscription.unsubscribe();
    // NATS's client never asks again, so the shard is given up, and then taken anew.
    refused.signal.throwIfAborted();
  }

  /** Returns the tunnel's id. The shard stays in memory for as long as it is open. */
  private open(shard: number, acceptor: Acceptor): string {
    const id = randomUUID();
    const tunnel = this.tunnel(id, 'holder', 'caller');
    const closed = new Promise<void>((resolve) => tunnel.once('close', resolve));
    const release = this.replica.pin(shard);
    this.calls.add(closed);
    void closed.then(() => {
      this.calls.delete(closed);
      release?.();
    });
    acceptor(tunnel, shard);
    return id;
  }

  private tunnel(id: string, own: string, other: string): Tunnel {
    const subject = this.subjectOf(`tunnel.${id}`);
    return new Tunnel(this.broker, `${subject}.${own}`, `${subject}.${other}`);
  }

  private subjectOf(topic: string): string {
    return `onduty.peers.${this.lease}.${topic}`;
  }
}
