import { Readable } from 'node:stream';
import { jetstreamManager, StorageType } from '@nats-io/jetstream';
import { Objm, setSha256Backend, type ObjectResult, type ObjectStore } from '@nats-io/obj';
import type { Broker } from './broker.js';
import { streamInfo } from './stream.js';

/** What events only refer to. It is part of a backup. */
export const BODIES_BUCKET = 'onduty_bodies';
/** Begins the name of a blob to which no event refers, and which no copy takes. */
export const TEMPORARY = 'temporary-';
export const SNAPSHOTS_BUCKET = 'onduty_snapshots';

/** Counted one by one, so that a long pause of this process is not taken for the server's silence. */
const STALLED_SECONDS = 5;
/** A blob may be replaced, or its server fail over, while it is read. A lost snapshot costs a replay. */
const MOST_TRIES = 3;

// The client's own digest is written in JavaScript, and would take seconds over a large snapshot.
setSha256Backend('native');

/** For what is too large for a commit. A blob is checked against its digest when it is read. */
export interface BlobStore {
  get(name: string): Promise<Uint8Array | undefined>;
  put(name: string, bytes: Uint8Array): Promise<void>;
  /** Only for a temporary one, or a superseded snapshot. */
  delete(name: string): Promise<void>;
}

export function blobStore(broker: Broker, bucket: string, replicas: number): BlobStore {
  // Opened on each use, because the bucket may be deleted at any time.
  const open = (): Promise<ObjectStore> =>
    new Objm(broker.connection).create(bucket, { storage: StorageType.File, replicas });

  return {
    async get(name) {
      for (let tries = 1; ; tries += 1) {
        try {
          const found = await (await open()).get(name);
          return found ? await bytesOf(found) : undefined;
        } catch (error) {
          if (tries === MOST_TRIES) throw error;
        }
      }
    },
    async put(name, bytes) {
      broker.diskAlarm().assertRoom();
      await (await open()).putBlob({ name }, bytes);
    },
    async delete(name) {
      await (await open()).delete(name);
    },
  };
}

/** Replacing a blob purges its chunks, and the client's `getBlob` would wait for them for ever. */
async function bytesOf({ data, error }: ObjectResult): Promise<Uint8Array> {
  // The stream fails with the same error.
  error.catch(() => undefined);
  const stream = Readable.fromWeb(data);
  let silentSeconds = 0;
  const watch = setInterval(() => {
    silentSeconds += 1;
    if (silentSeconds === STALLED_SECONDS) stream.destroy(new Error('the blob stopped short'));
  }, 1000);
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of stream as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      silentSeconds = 0;
    }
  } finally {
    clearInterval(watch);
  }
  return Buffer.concat(chunks);
}

export async function blobNames(broker: Broker, bucket: string): Promise<string[]> {
  const blobs = await (await existing(broker, bucket))?.list();
  return blobs?.map(({ name }) => name).filter((name) => !name.startsWith(TEMPORARY)) ?? [];
}

/** Deletes the bucket with its files. Deleting single blobs could leave their bytes on disk. */
export async function dropBlobs(broker: Broker, bucket: string): Promise<void> {
  await (await existing(broker, bucket))?.destroy();
}

async function existing(broker: Broker, bucket: string): Promise<ObjectStore | undefined> {
  const info = await streamInfo(await jetstreamManager(broker.connection), `OBJ_${bucket}`);
  return info && new Objm(broker.connection).open(bucket);
}
