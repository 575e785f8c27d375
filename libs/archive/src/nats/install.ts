import {
  blobStore,
  BODIES_BUCKET,
  dropBlobs,
  everyShard,
  newStreamConfig,
  pack,
  SNAPSHOTS_BUCKET,
  STREAM,
  subjectOf,
  type StreamShape,
} from '@onduty/log';
import { changeOfOwners, reshard } from '../commits.js';
import type { Items } from '../items.js';
import { fill, type Message } from './fill.js';
import { subjectsOf, type LogStore } from './log-store.js';

/**
 * Puts a copy in the place of the log, its objects and its snapshots. The stream is born marked as
 * unfinished, and services refuse it until the last step takes the mark off.
 */
export async function install(
  store: LogStore,
  items: Items,
  shape: StreamShape,
  unfinished: 'restoring' | 'rewriting',
): Promise<void> {
  const { broker, manager } = store;
  const config = newStreamConfig(shape);
  await store.drop(STREAM);
  await manager.streams.add({
    ...config,
    subjects: subjectsOf(shape.shards),
    metadata: { ...config.metadata, unfinished },
  });
  await dropBlobs(broker, SNAPSHOTS_BUCKET);
  await dropBlobs(broker, BODIES_BUCKET);

  await fill(store, messagesFor(store, items, shape));

  if ((await store.log())?.incarnation !== config.metadata.incarnation) {
    throw new Error('Another copy has taken the place of this one.');
  }
  await store.mark(undefined);
}

/** Stores the objects as it meets them. */
async function* messagesFor(
  store: LogStore,
  items: Items,
  shape: StreamShape,
): AsyncGenerator<Message> {
  const bodies = blobStore(store.broker, BODIES_BUCKET, shape.replicas);
  for await (const item of items) {
    if (item.kind === 'object') {
      store.signal.throwIfAborted();
      await bodies.put(item.name, item.bytes);
      continue;
    }
    for (const [shard, { writer, payload }] of reshard(item, shape.shards)) {
      yield { subject: subjectOf(shard, writer), payload: pack(payload, writer) };
    }
  }
  for (const shard of everyShard(shape)) {
    for (const { writer, payload } of changeOfOwners()) {
      yield { subject: subjectOf(shard, writer), payload: pack(payload, writer) };
    }
  }
}
