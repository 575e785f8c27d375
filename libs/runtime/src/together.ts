import { once } from 'node:events';
import type { ShardLease } from './shard-keeper.js';

export async function untilEnding({ draining, lost }: ShardLease): Promise<void> {
  const ending = AbortSignal.any([draining, lost]);
  if (!ending.aborted) await once(ending, 'abort');
}

/** Runs several jobs under one lease. When one ends, the others drain, so that the shard is given up. */
export async function serveTogether(
  jobs: ((lease: ShardLease) => Promise<void>)[],
  { draining, lost }: ShardLease,
): Promise<void> {
  const oneEnded = new AbortController();
  const lease = { draining: AbortSignal.any([draining, oneEnded.signal]), lost };
  const served = jobs.map(async (job) => {
    try {
      await job(lease);
    } finally {
      oneEnded.abort();
    }
  });
  await Promise.allSettled(served);
  await Promise.all(served);
}
