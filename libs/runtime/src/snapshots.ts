import { deserialize, serialize } from 'node:v8';
import type { BlobStore } from '@onduty/log';
import { FOLD_VERSION, type ShardState } from '@onduty/state';
import { z } from 'zod';

export interface Snapshots {
  /** Undefined unless this same fold wrote one for this same log. */
  load(shard: number): Promise<ShardState | undefined>;
  save(shard: number, state: ShardState): Promise<void>;
}

export function snapshotsIn(blobs: BlobStore, incarnation: string): Snapshots {
  // The store checks the digest, and the version vouches for the shape of the state.
  const Usable = z.object({
    incarnation: z.literal(incarnation),
    foldVersion: z.literal(FOLD_VERSION),
    state: z.custom<ShardState>(),
  });

  return {
    async load(shard) {
      const bytes = await blobs.get(`shard-${shard}`);
      return bytes && Usable.safeParse(deserialize(bytes)).data?.state;
    },
    save(shard, state) {
      const bytes = serialize({ incarnation, foldVersion: FOLD_VERSION, state });
      return blobs.put(`shard-${shard}`, bytes);
    },
  };
}
