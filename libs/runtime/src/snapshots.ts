import { deserialize, serialize } from 'node:v8';
import { FOLD_VERSION, type ShardState } from '@onduty/employee';
import type { BlobStore } from '@onduty/log';
import { z } from 'zod';
import { pack, unpack, type PackedShard } from './packed-shard.js';
import type { ShardView } from './shard-view.js';

export interface Snapshots {
  /** Undefined unless this same fold wrote one for this same log. */
  load(shard: number): Promise<ShardState | undefined>;
  /** Resolves with its size in bytes. Without the state's view, all else waits while it is packed. */
  save(shard: number, state: ShardState, view?: ShardView): Promise<number>;
}

export function snapshotsIn(blobs: BlobStore, incarnation: string): Snapshots {
  // The store checks the digest, and the version vouches for the shape of the state.
  const Usable = z.object({
    incarnation: z.literal(incarnation),
    foldVersion: z.literal(FOLD_VERSION),
    packed: z.custom<PackedShard>(),
  });

  return {
    async load(shard) {
      const bytes = await blobs.get(`shard-${shard}`);
      const packed = bytes && Usable.safeParse(deserialize(bytes)).data?.packed;
      return packed && unpack(packed);
    },
    async save(shard, state, view) {
      const packed = await pack(state, view);
      const bytes = serialize({ incarnation, foldVersion: FOLD_VERSION, packed });
      await blobs.put(`shard-${shard}`, bytes);
      return bytes.length;
    },
  };
}
