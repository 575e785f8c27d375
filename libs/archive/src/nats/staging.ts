import { DiscardPolicy, StorageType } from '@nats-io/jetstream';
import { toInstant } from '@onduty/kernel';
import { COPY_STREAM, streamInfo, type StreamShape } from '@onduty/log';
import { z } from 'zod';
import { decodeBackup, encodeBackup } from '../format.js';
import type { Item, Items } from '../items.js';
import { fill } from './fill.js';
import type { LogStore } from './log-store.js';

/** It is among those that a new log asks for, so no service can make one while the copy waits. */
const SUBJECT = 'onduty.log.copy.bytes';
const MESSAGE_BYTES = 512 * 1024;

const Seal = z.object({ shards: z.coerce.number().int().positive() });

/**
 * A backup kept in a stream, which is the only copy while the log is being replaced. On a disk of
 * the command's own it could vanish with its container.
 */
export class Staging {
  constructor(private readonly store: LogStore) {}

  async write(items: Items, replicas: number): Promise<void> {
    await this.store.manager.streams.add({
      name: COPY_STREAM,
      subjects: [SUBJECT],
      storage: StorageType.File,
      discard: DiscardPolicy.New,
      num_replicas: replicas,
    });
    async function* messages() {
      for await (const chunk of encodeBackup({ takenAt: toInstant(Date.now()) }, items)) {
        for (let start = 0; start < chunk.length; start += MESSAGE_BYTES) {
          yield { subject: SUBJECT, payload: chunk.subarray(start, start + MESSAGE_BYTES) };
        }
      }
    }
    await fill(this.store, messages());
  }

  read(): AsyncIterable<Item> {
    return decodeBackup(this.bytes());
  }

  /** From here on it is the truth, and the log may be deleted. */
  async seal(shards: number): Promise<void> {
    await this.store.update(COPY_STREAM, { metadata: { shards: String(shards) } });
  }

  /** The shape of the log that it is to become, once it is sealed. */
  async sealed(): Promise<StreamShape | undefined> {
    const info = await streamInfo(this.store.manager, COPY_STREAM);
    const seal = Seal.safeParse(info?.config.metadata).data;
    return info && seal && { shards: seal.shards, replicas: info.config.num_replicas };
  }

  drop(): Promise<void> {
    return this.store.drop(COPY_STREAM);
  }

  private async *bytes(): AsyncGenerator<Uint8Array> {
    const { state } = await this.store.manager.streams.info(COPY_STREAM);
    for await (const { data } of this.store.messages(COPY_STREAM, state.last_seq)) yield data;
  }
}
