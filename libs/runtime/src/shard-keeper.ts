import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_TTL_MS, type LeaseStore } from '@onduty/log';
import type { Logger } from 'pino';
import { orderedId } from './ordered-id.js';

const TICK_MS = LEASE_TTL_MS / 4;
/** An outage of NATS ends every lease, and their holders get this long to take them again. */
const TICKS_OF_GRACE = 2;
/** Long enough for a send in flight to reach its outcome. */
const DRAIN_LIMIT_MS = 12_000;

/** The keepers of a process tick together, so that their requests share one write and one waking. */
function untilNextTick(): number {
  const now = performance.now();
  return (Math.round(now / TICK_MS) + 1) * TICK_MS - now;
}

/** No two shares differ by more than one. The eldest have the larger, so a newcomer moves fewest. */
export function shareOf(member: string, members: string[], shards: number): number {
  const byAge = [...new Set([member, ...members])].sort();
  const extra = byAge.indexOf(member) < shards % byAge.length ? 1 : 0;
  return Math.floor(shards / byAge.length) + extra;
}

/** How the holder of a shard learns that its lease is ending. */
export interface ShardLease {
  /** Start nothing new, finish what is in flight, and return. */
  draining: AbortSignal;
  /** Stop at once. */
  lost: AbortSignal;
}

export interface KeeperOptions {
  service: string;
  shards: number[];
  leases: LeaseStore;
  logger: Logger;
  /** Runs while this replica holds the shard. If it ends by itself, the shard is given up. */
  serve: (shard: number, lease: ShardLease) => Promise<void>;
}

interface Holding {
  revision: number;
  draining: AbortController;
  lost: AbortController;
  ended: boolean;
  served: Promise<void>;
}

/**
 * Holds this replica's fair share of a service's shards. Leases only say who should be working:
 * while NATS is out of reach it keeps what it has, because safety comes from the fence.
 */
export class ShardKeeper {
  private readonly holdings = new Map<number, Holding>();
  private readonly stopping = new AbortController();
  private readonly member: { key: string; revision?: number };
  private ticking: Promise<void> = Promise.resolve();
  private leaving = false;
  private graceLeft = 0;

  constructor(private readonly options: KeeperOptions) {
    this.member = { key: `${options.service}.member.${orderedId()}` };
  }

  get held(): number[] {
    return [...this.holdings.keys()];
  }

  async start(): Promise<void> {
    await this.tick();
    this.ticking = this.keepTicking();
  }

  /** Drains every shard, and hands it over without waiting for its lease to run out. */
  async stop(): Promise<void> {
    this.leaving = true;
    await Promise.all([...this.holdings.values()].map((holding) => this.drain(holding)));
    this.stopping.abort();
    await this.ticking;
    try {
      await this.releaseEnded();
      const { key, revision } = this.member;
      if (revision !== undefined) await this.options.leases.release(key, revision);
    } catch (err) {
      this.options.logger.warn({ err }, 'cannot release the leases; they will run out');
    }
  }

  private async keepTicking(): Promise<void> {
    const { signal } = this.stopping;
    while (await sleep(untilNextTick(), true, { signal }).catch(() => false)) await this.tick();
  }

  private async tick(): Promise<void> {
    try {
      await this.releaseEnded();
      this.member.revision = await this.renew(this.member.key, this.member.revision);
      await this.renewHoldings();
      if (this.graceLeft > 0) this.graceLeft -= 1;
      else await this.rebalance();
    } catch (err) {
      this.graceLeft = TICKS_OF_GRACE;
      this.options.logger.debug({ err }, 'cannot reach the leases');
    }
  }

  private async releaseEnded(): Promise<void> {
    for (const [shard, { ended, revision, lost }] of this.holdings) {
      if (!ended) continue;
      this.holdings.delete(shard);
      if (!lost.signal.aborted) await this.options.leases.release(this.keyOf(shard), revision);
    }
  }

  private async renewHoldings(): Promise<void> {
    const renewals = [...this.holdings].map(async ([shard, holding]) => {
      const revision = await this.renew(this.keyOf(shard), holding.revision);
      if (revision === undefined) holding.lost.abort();
      else holding.revision = revision;
    });
    await Promise.all(renewals);
  }

  /** A lease that ran out is taken again, if nobody else has taken it meanwhile. */
  private async renew(key: string, revision: number | undefined): Promise<number | undefined> {
    const { leases, logger } = this.options;
    const renewed = await leases.hold(key, revision);
    if (renewed !== undefined) return renewed;
    const taken = await leases.hold(key);
    if (taken !== undefined) logger.info({ lease: key }, 'took a lapsed lease again');
    return taken;
  }

  private async rebalance(): Promise<void> {
    const { service, shards, leases } = this.options;
    const keys = await leases.held(service);
    const members = keys.filter((key) => key.startsWith(`${service}.member.`));
    const share = shareOf(this.member.key, members, shards.length);

    for (const holding of [...this.holdings.values()].slice(share)) void this.drain(holding);
    for (const shard of shards) {
      if (this.holdings.size >= share) break;
      if (this.holdings.has(shard) || keys.includes(this.keyOf(shard))) continue;
      await this.take(shard);
    }
  }

  private async take(shard: number): Promise<void> {
    const { leases, serve, logger } = this.options;
    const revision = await leases.hold(this.keyOf(shard));
    if (revision === undefined) return;
    if (this.leaving) return leases.release(this.keyOf(shard), revision);

    const draining = new AbortController();
    const lost = new AbortController();
    // Every effect in flight listens for it.
    setMaxListeners(0, lost.signal);
    const served = serve(shard, { draining: draining.signal, lost: lost.signal })
      .catch((err: unknown) => {
        if (lost.signal.aborted) logger.warn({ shard }, 'lost the shard');
        else if (!draining.signal.aborted) logger.error({ err, shard }, 'cannot serve the shard');
      })
      .finally(() => (holding.ended = true));
    const holding: Holding = { revision, draining, lost, ended: false, served };
    this.holdings.set(shard, holding);
  }

  private async drain({ draining, lost, served }: Holding): Promise<void> {
    draining.abort();
    const limit = setTimeout(() => lost.abort(), DRAIN_LIMIT_MS);
    await served;
    clearTimeout(limit);
  }

  private keyOf(shard: number): string {
    return `${this.options.service}.shard.${shard}`;
  }
}
