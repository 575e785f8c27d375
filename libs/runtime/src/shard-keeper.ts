import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_TTL_MS, type LeaseStore } from '@onduty/log';
import type { Logger } from 'pino';
import { orderedId } from './ordered-id.js';
import { ShardLoads, type LoadShard } from './shard-loads.js';

const TICK_MS = LEASE_TTL_MS / 4;
/** While shards are on the move, each step of which waits for a tick. */
const QUICK_TICK_MS = 200;
/** A lease that has gone this long without a renewal will probably run out. */
const OVERDUE_MS = 2 * TICK_MS;
/** An outage of NATS ends every lease, and their holders get this long to take them again. */
const TICKS_OF_GRACE = 2;
/** Long enough for a send in flight to reach its outcome. */
const DRAIN_LIMIT_MS = 12_000;
/** How long a replica that is stopping serves on while others load its shards. */
const HANDOVER_LIMIT_MS = 8000;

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
  load?: LoadShard;
}

interface Holding {
  revision: number;
  draining: AbortController;
  lost: AbortController;
  ended: boolean;
  served: Promise<void>;
}

/** The keys about a shard: its lease, and the three steps of a handover. */
type Kind = 'shard' | 'offered' | 'claimed' | 'loaded';

/**
 * Holds this replica's fair share of a service's shards. Leases only say who should be working:
 * while NATS is out of reach it keeps what it has, because safety comes from the fence.
 *
 * A shard beyond its share is offered, and served until whoever has claimed it has loaded it.
 * One whose lease is overdue is claimed too, so that it loads while the lease runs out.
 */
export class ShardKeeper {
  private readonly holdings = new Map<number, Holding>();
  /** Shards that are held or claimed. */
  private readonly loads: ShardLoads;
  /** The other keys that this replica keeps alive, with their revisions. */
  private readonly marks = new Map<string, number>();
  private readonly stopping = new AbortController();
  private readonly member: string;
  private readonly startedAt = performance.now();
  private ticking: Promise<void> = Promise.resolve();
  private share = Infinity;
  private hasPeers = false;
  private wasLoaded = false;
  private leaving = false;
  private graceLeft = 0;

  constructor(private readonly options: KeeperOptions) {
    this.member = `${options.service}.member.${orderedId()}`;
    this.loads = new ShardLoads(options.load ?? (() => Promise.resolve()), options.logger);
  }

  get held(): number[] {
    return [...this.holdings.keys()];
  }

  /** Whether it has loaded its first share, or all that it was offered in good time. */
  hasLoaded(): boolean {
    const isLate = performance.now() - this.startedAt > LEASE_TTL_MS;
    const { shards } = this.loads;
    const hasShare = shards.length >= this.share || (isLate && this.share !== Infinity);
    return (this.wasLoaded ||= hasShare && shards.every((shard) => this.loads.isDone(shard)));
  }

  async start(): Promise<void> {
    await this.tick();
    this.ticking = this.keepTicking();
  }

  /** Hands every shard over without waiting for its lease to run out. */
  async stop(): Promise<void> {
    this.leaving = true;
    const limit = performance.now() + HANDOVER_LIMIT_MS;
    while (this.hasPeers && this.holdings.size > 0 && performance.now() < limit)
      await sleep(QUICK_TICK_MS);
    await Promise.all([...this.holdings.values()].map((holding) => this.drain(holding)));
    this.stopping.abort();
    await this.ticking;
    this.loads.keepOnly([]);
    try {
      await this.releaseEnded();
      await this.markOnly([]);
    } catch (err) {
      this.options.logger.warn({ err }, 'cannot release the leases; they will run out');
    }
  }

  private async keepTicking(): Promise<void> {
    const { signal } = this.stopping;
    for (;;) {
      const isSettled = this.holdings.size === this.share || this.graceLeft > 0;
      const ms = isSettled ? untilNextTick() : QUICK_TICK_MS;
      if (!(await sleep(ms, true, { signal }).catch(() => false))) return;
      await this.tick();
    }
  }

  private async tick(): Promise<void> {
    try {
      await this.releaseEnded();
      if (!this.leaving) await this.mark(this.member);
      await this.renewHoldings();
      if (this.graceLeft > 0) this.graceLeft -= 1;
      else await this.rebalance();
    } catch (err) {
      this.graceLeft = TICKS_OF_GRACE;
      this.hasPeers = false;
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
    const keys = new Set(await leases.held(service));
    const peers = [...keys].filter(
      (key) => key.startsWith(`${service}.member.`) && key !== this.member,
    );
    this.hasPeers = peers.length > 0;
    // Only one, since they may just be slow, and a replica may have no room for the shards of more.
    const [silent] = await this.overdueAmong(peers.sort());
    const alive = peers.filter((key) => key !== silent);
    const share = this.leaving ? 0 : shareOf(this.member, alive, shards.length);

    const surplus = [...this.holdings].slice(share);
    for (const [shard, holding] of surplus) {
      // One that is still loading here is not being served, so there is nothing to wait for.
      if (keys.has(this.keyOf(shard, 'loaded')) || !this.loads.isDone(shard))
        void this.drain(holding);
    }
    const claimed = this.holdings.size < share ? await this.acquireUpTo(share, keys) : [];

    this.loads.keepOnly([...this.held, ...claimed]);
    this.share = share;
    const loaded = claimed.filter((shard) => this.loads.isDone(shard));
    await this.markOnly([
      ...(this.leaving ? [] : [this.member]),
      ...surplus.map(([shard]) => this.keyOf(shard, 'offered')),
      ...claimed.map((shard) => this.keyOf(shard, 'claimed')),
      ...loaded.map((shard) => this.keyOf(shard, 'loaded')),
    ]);
  }

  /** Takes the shards that are free, and resolves with those that it could only claim. */
  private async acquireUpTo(share: number, keys: Set<string>): Promise<number[]> {
    const has = (kind: Kind, shard: number) => keys.has(this.keyOf(shard, kind));
    const others = this.options.shards.filter((shard) => !this.holdings.has(shard));
    const overdue = await this.overdueAmong(
      others.filter((shard) => has('shard', shard)).map((shard) => this.keyOf(shard)),
    );
    const isToBeHad = (shard: number) =>
      has('offered', shard) || overdue.includes(this.keyOf(shard));
    const hasClaimed = (shard: number) => this.marks.has(this.keyOf(shard, 'claimed'));
    const unclaimed = others.filter((shard) => !has('claimed', shard) && !hasClaimed(shard));
    const inOrder = [
      ...others.filter(hasClaimed),
      ...unclaimed.filter((shard) => !has('shard', shard)),
      ...unclaimed.filter((shard) => has('shard', shard)),
    ];

    const claimed: number[] = [];
    for (const shard of inOrder) {
      if (this.holdings.size + claimed.length >= share) break;
      if (!has('shard', shard)) await this.take(shard);
      else if (isToBeHad(shard) && (await this.mark(this.keyOf(shard, 'claimed'))))
        claimed.push(shard);
    }
    return claimed;
  }

  /** Against this replica's own key, which was just renewed, so that only one clock counts. */
  private async overdueAmong(keys: string[]): Promise<string[]> {
    if (keys.length === 0) return [];
    const [now = 0, ...times] = await Promise.all(
      [this.member, ...keys].map((key) => this.options.leases.renewedAt(key)),
    );
    return keys.filter((_key, index) => now - (times[index] ?? 0) > OVERDUE_MS);
  }

  /** Takes or renews a key. False if another replica has it. */
  private async mark(key: string): Promise<boolean> {
    const revision = await this.renew(key, this.marks.get(key));
    if (revision === undefined) this.marks.delete(key);
    else this.marks.set(key, revision);
    return revision !== undefined;
  }

  private async markOnly(keys: string[]): Promise<void> {
    for (const [key, revision] of this.marks) {
      if (keys.includes(key)) continue;
      this.marks.delete(key);
      await this.options.leases.release(key, revision);
    }
    await Promise.all(keys.filter((key) => key !== this.member).map((key) => this.mark(key)));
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

  private keyOf(shard: number, kind: Kind = 'shard'): string {
    return `${this.options.service}.${kind}.${shard}`;
  }
}
