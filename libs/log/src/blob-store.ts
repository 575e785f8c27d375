import { StorageType } from '@nats-io/jetstream';
import { Objm, type ObjectStore } from '@nats-io/obj';
import type { Broker } from './broker.js';

/** For what is too large for a commit. A blob is checked against its digest when it is read. */
export interface BlobStore {
  get(name: string): Promise<Uint8Array | undefined>;
  put(name: string, bytes: Uint8Array): Promise<void>;
}

export function blobStore(broker: Broker, bucket: string, replicas: number): BlobStore {
  // Opened on each use, because the bucket may be deleted at any time.
  const open = (): Promise<ObjectStore> =>
    new Objm(broker.connection).create(bucket, { storage: StorageType.File, replicas });

  return {
    async get(name) {
      return (await (await open()).getBlob(name)) ?? undefined;
    },
    async put(name, bytes) {
      await (await open()).putBlob({ name }, bytes);
    },
  };
}
