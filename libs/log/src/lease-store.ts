import { jetstreamManager, StorageType } from '@nats-io/jetstream';
import { Kvm, type KV } from '@nats-io/kv';
import type { Broker } from './broker.js';
import { isConflict } from './conflict.js';

export const LEASE_TTL_MS = 5000;

const BUCKET = 'onduty_leases';
const STREAM = `KV_${BUCKET}`;
const SUBJECT_PREFIX = `$KV.${BUCKET}.`;

/** Keys that vanish unless they are written again within `LEASE_TTL_MS`. */
export interface LeaseStore {
  /** The keys under a prefix that somebody holds. */
  held(prefix: string): Promise<string[]>;
  /** When a key was last written, by the server's clock. Undefined if it is free. */
  renewedAt(key: string): Promise<number | undefined>;
  /** Takes a free key, or with its revision renews one. Undefined if that is not to be had. */
  hold(key: string, revision?: number): Promise<number | undefined>;
  release(key: string, revision: number): Promise<void>;
}

export async function leaseStore(broker: Broker, replicas: number): Promise<LeaseStore> {
  const manager = await jetstreamManager(broker.connection, { timeout: 2000 });
  let opened: KV | undefined;

  /** The bucket lives in memory, so that renewals cost no fsync, and a restart of NATS loses it. */
  async function withBucket<Result>(use: (bucket: KV) => Promise<Result>): Promise<Result> {
    broker.assertConnected();
    try {
      opened ??= await new Kvm(manager.jetstream()).create(BUCKET, {
        storage: StorageType.Memory,
        ttl: LEASE_TTL_MS,
        history: 1,
        replicas,
      });
      return await use(opened);
    } catch (error) {
      opened = undefined;
      throw error;
    }
  }

  // Listing and releasing go to the bucket's stream: `keys()` makes a consumer on every call,
  // and `delete()` leaves a marker that a listing of subjects would take for a lease.
  return {
    held: (prefix) =>
      withBucket(async () => {
        const filter = { subjects_filter: `${SUBJECT_PREFIX}${prefix}.>` };
        const { state } = await manager.streams.info(STREAM, filter);
        return Object.keys(state.subjects ?? {}).map((name) => name.slice(SUBJECT_PREFIX.length));
      }),

    renewedAt: (key) =>
      withBucket(async () => {
        const last = await manager.streams.getMessage(STREAM, {
          last_by_subj: SUBJECT_PREFIX + key,
        });
        return last?.time.getTime();
      }),

    hold: (key, revision = 0) =>
      withBucket((bucket) => unlessTaken(bucket.put(key, '', { previousSeq: revision }))),

    release: (key, revision) =>
      withBucket(async () => {
        await manager.streams.purge(STREAM, { filter: SUBJECT_PREFIX + key, seq: revision + 1 });
      }),
  };
}

async function unlessTaken(write: Promise<number>): Promise<number | undefined> {
  try {
    return await write;
  } catch (error) {
    if (isConflict(error)) return undefined;
    throw error;
  }
}
