import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { everyShard, shardOf, type Log } from '@onduty/log';
import { Replica, type ShardView } from '@onduty/runtime';
import { LOG, Peers, TAKEOVER_MS } from '@onduty/service';
import { z } from 'zod';
import { LOG_TIMEOUT_MS, logUnavailable } from './roster.js';

/** However many made-up tokens arrive, another replica is asked no more often than this. */
const BETWEEN_REFRESHES_MS = 250;

/** A shard's tokens as of a sequence: each digest, with the employee that issued it. */
const Listing = z.object({ asOf: z.int(), issuers: z.array(z.tuple([z.string(), z.string()])) });
type Listing = z.infer<typeof Listing>;

/** Null if no token was issued after that sequence. */
type List = (since: number) => Promise<Listing | null>;

/** This replica's copy of one shard's listing. */
class Copy {
  private issuers = new Map<string, string>();
  private asOf = -1;
  private rested: Promise<unknown> = Promise.resolve();
  private next: Promise<void> | undefined;

  constructor(
    private readonly list: List,
    private readonly restMs: number,
  ) {}

  issuerOf(digests: string[]): string | undefined {
    return digests.map((digest) => this.issuers.get(digest)).find(Boolean);
  }

  /** Resolves after a refresh that began after the call. All who wait share it. */
  refresh(): Promise<void> {
    if (this.next) return this.next;
    const next = this.rested.then(async () => {
      this.next = undefined;
      const listing = await this.list(this.asOf);
      if (!listing) return;
      this.asOf = listing.asOf;
      this.issuers = new Map(listing.issuers);
    });
    this.rested = Promise.allSettled([next]).then(() => sleep(this.restMs));
    return (this.next = next);
  }
}

/**
 * Which employee issued a token, so that a made-up one is refused without any employee's state. It
 * only says where to look: whether the token is still good is for that employee's state to say.
 */
@Injectable()
export class TokenDirectory {
  private readonly copies: Copy[];
  /** For the shards in memory: a sequence after which no token was issued. */
  private readonly lastIssues = new WeakMap<ShardView, { sequence: number }>();

  constructor(
    @Inject(LOG) log: Log,
    private readonly replica: Replica,
    peers: Peers,
  ) {
    const list = peers.routeByShard(
      { name: 'tokens', request: z.int(), answer: Listing.nullable(), withinMs: TAKEOVER_MS },
      (shard, since) => this.listHere(replica.view(shard), since),
    );
    const restMs = replica.isWhole ? 0 : BETWEEN_REFRESHES_MS;
    this.copies = everyShard(log).map((shard) => new Copy((since) => list(shard, since), restMs));
  }

  /**
   * With `named`, only that employee counts, and where its state is at hand it is not even checked.
   * Rejects if the token is not found, and a shard that is out of reach may have it.
   */
  async issuerOf(digests: string[], named?: string): Promise<string | undefined> {
    if (digests.length === 0) return undefined;
    if (named === undefined) return this.search(this.copies, digests);
    if (this.replica.isWhole) return named;
    const shard = shardOf(named, this.copies.length);
    const issuer = await this.search(this.copies.slice(shard, shard + 1), digests);
    return issuer === named ? named : undefined;
  }

  private async search(copies: Copy[], digests: string[]): Promise<string | undefined> {
    const known = copies.map((copy) => copy.issuerOf(digests)).find(Boolean);
    if (known) return known;

    return new Promise((resolve, reject) => {
      const searches = copies.map(async (copy) => {
        await copy.refresh();
        const issuer = copy.issuerOf(digests);
        if (issuer) resolve(issuer);
      });
      Promise.allSettled(searches)
        .then(() => Promise.all(searches))
        .then(() => resolve(undefined), reject);
    });
  }

  private async listHere(view: ShardView, since: number): Promise<Listing | null> {
    await this.replica.reachHead(view, AbortSignal.timeout(LOG_TIMEOUT_MS)).catch(() => {
      throw logUnavailable();
    });
    if (this.lastIssueIn(view) <= since) return null;
    const issuers = [...view.state.employees.values()].flatMap(({ id, people }) =>
      [...people.tokens.keys()].map((digest): [string, string] => [digest, id]),
    );
    return { asOf: view.state.sequence, issuers };
  }

  private lastIssueIn(view: ShardView): number {
    const known = this.lastIssues.get(view);
    if (known) return known.sequence;
    const last = { sequence: view.state.sequence };
    view.onFold((_changed, events) => {
      if (events.some(({ type }) => type === 'token.issued')) last.sequence = view.state.sequence;
    });
    this.lastIssues.set(view, last);
    return last.sequence;
  }
}
