// After a release that changes the fold, the first snapshots take a replay of the whole log. They
// are made before any new replica takes a lease, so that the old replicas serve meanwhile.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { Settings } from '@onduty/config';
import {
  blobNames,
  blobStore,
  Broker,
  everyShard,
  NotReadyError,
  SNAPSHOTS_BUCKET,
  whenReady,
  type Log,
  type Waiting,
} from '@onduty/log';
import {
  outdatedShards,
  saveFirstSnapshot,
  snapshotName,
  supersededSnapshots,
  type Replica,
  type ShardLease,
  type Snapshots,
} from '@onduty/runtime';
import { LOG, SETTINGS, SNAPSHOTS, WAITING } from './tokens.js';

const LIST_WITHIN_MS = 10_000;
/** The old replicas of other services may still need their snapshots. */
const SUPERSEDED_KEPT_MS = 10 * 60_000;

@Injectable()
export class SnapshotUpgrades {
  constructor(
    @Inject(LOG) private readonly log: Log,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(SNAPSHOTS) private readonly snapshots: Snapshots,
    @Inject(WAITING) private readonly waiting: Waiting,
    private readonly broker: Broker,
  ) {}

  /**
   * For the coordinator. It replays one shard at a time, so it needs room for only one. A shard with
   * no snapshot gets one too, or an old replica that saved one as it stopped would make it outdated.
   */
  async make(replica: Replica): Promise<void> {
    const { logger, signal = new AbortController().signal } = this.waiting;
    await whenReady(async () => {
      for (;;) {
        const names = await this.names();
        const missing = everyShard(this.log).filter((one) => !names.includes(snapshotName(one)));
        // By chance, so that several coordinators share the work.
        const shard = missing[randomInt(missing.length || 1)];
        if (shard === undefined) return;
        logger.info({ shard, left: missing.length }, 'replaying a shard for its new snapshot');
        await replica.using(shard, signal, (view) => saveFirstSnapshot(view, this.snapshots));
      }
    }, this.waiting);
  }

  /** For the other services, which may not write snapshots. */
  async untilMade(): Promise<void> {
    await whenReady(async () => {
      const { length } = outdatedShards(await this.names());
      if (length === 0) return;
      throw new NotReadyError(`A coordinator of this release must first replay ${length} shard(s)`);
    }, this.waiting);
  }

  /** Runs until the lease ends. */
  async sweep(shard: number, { draining, lost }: ShardLease): Promise<void> {
    const signal = AbortSignal.any([draining, lost]);
    const blobs = blobStore(this.broker, SNAPSHOTS_BUCKET, this.settings.ONDUTY_LOG_REPLICAS);
    while (await sleep(SUPERSEDED_KEPT_MS, true, { signal }).catch(() => false)) {
      try {
        for (const name of supersededSnapshots(await this.names(), shard)) await blobs.delete(name);
      } catch (err) {
        this.waiting.logger.warn({ err, shard }, 'cannot delete the old snapshots');
      }
    }
  }

  /** A listing never ends if its server goes in the middle. */
  private names(): Promise<string[]> {
    const tooLate = sleep(LIST_WITHIN_MS, undefined, { ref: false }).then(() => {
      throw new NotReadyError('NATS does not list the snapshots');
    });
    return Promise.race([blobNames(this.broker, SNAPSHOTS_BUCKET), tooLate]);
  }
}
