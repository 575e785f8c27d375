import { deserialize, serialize } from 'node:v8';
import { FOLD_VERSION, type ShardState } from '@onduty/employee';
import type { BlobStore } from '@onduty/log';
import { z } from 'zod';
import { pack, unpack, type PackedShard } from './packed-shard.js';
import type { ShardView } from './shard-view.js';

export interface Snapshots {
  /** Undefined unless this same fold wrote one for this same log. */
  load(shard: number, options?: { inSlices: boolean }): Promise<ShardState | undefined>;
  /** Resolves with its size in bytes. Without the state's view, all else waits while it is packed. */
  save(shard: number, state: ShardState, view?: ShardView): Promise<number>;
}

/** Each fold has its own, so that two releases can run side by side during an upgrade. */
export function snapshotName(shard: number): string {
  return `shard-${shard}-fold-${FOLD_VERSION}`;
}

function parseNames(names: string[]) {
  return names.flatMap((name) => {
    const [, shard, fold = 0] = /^shard-(\d+)(?:-fold-(\d+))?$/.exec(name) ?? [];
    return shard === undefined ? [] : { name, shard: Number(shard), fold: Number(fold) };
  });
}

/** The shards that have a snapshot, but none of this fold. */
export function outdatedShards(names: string[]): number[] {
  const shards = new Set(parseNames(names).map(({ shard }) => shard));
  return [...shards].filter((shard) => !names.includes(snapshotName(shard)));
}

/** Those of earlier folds. A later one's belong to the release that is replacing this one. */
export function supersededSnapshots(names: string[], shard: number): string[] {
  return parseNames(names)
    .filter((one) => one.shard === shard && one.fold < FOLD_VERSION)
    .map(({ name }) => name);
}

export function snapshotsIn(blobs: BlobStore, incarnation: string): Snapshots {
  // The store checks the digest, and the version vouches for the shape of the state.
  const Usable = z.object({
    incarnation: z.literal(incarnation),
    foldVersion: z.literal(FOLD_VERSION),
    packed: z.custom<PackedShard>(),
  });

  return {
    async load(shard, options) {
      const bytes = await blobs.get(snapshotName(shard));
      const packed = bytes && Usable.safeParse(deserialize(bytes)).data?.packed;
      return packed && unpack(packed, options);
    },
    async save(shard, state, view) {
      const packed = await pack(state, view);
      const bytes = serialize({ incarnation, foldVersion: FOLD_VERSION, packed });
      await blobs.put(snapshotName(shard), bytes);
      return bytes.length;
    },
  };
}
