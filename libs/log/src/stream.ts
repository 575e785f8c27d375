import { randomUUID } from 'node:crypto';
import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  RetentionPolicy,
  StorageType,
  type JetStreamManager,
  type StreamInfo,
} from '@nats-io/jetstream';
import { z } from 'zod';

export const STREAM = 'ONDUTY_LOG';

export function subjectOf(shard: number, writer: string): string {
  return `onduty.log.${shard}.${writer}`;
}

export interface StreamShape {
  /** Used only when the stream is made. */
  shards: number;
  replicas: number;
}

const Identity = z.object({ incarnation: z.string(), shards: z.coerce.number().int().positive() });
export type Identity = z.infer<typeof Identity>;

/** Undefined when there is no stream. */
export async function identifyStream(manager: JetStreamManager): Promise<Identity | undefined> {
  try {
    return identityOf(await manager.streams.info(STREAM));
  } catch (error) {
    const missing =
      error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound;
    if (missing) return undefined;
    throw error;
  }
}

export async function ensureStream(
  manager: JetStreamManager,
  shape: StreamShape,
): Promise<Identity> {
  const existing = await identifyStream(manager);
  if (existing) return existing;
  try {
    return identityOf(
      await manager.streams.add({
        name: STREAM,
        subjects: ['onduty.log.*.*'],
        storage: StorageType.File,
        retention: RetentionPolicy.Limits,
        discard: DiscardPolicy.New,
        deny_delete: true,
        deny_purge: true,
        num_replicas: shape.replicas,
        metadata: { incarnation: randomUUID(), shards: String(shape.shards) },
      }),
    );
  } catch (error) {
    // Services start together, and all but one lose the race to make it.
    const winner = await identifyStream(manager);
    if (winner) return winner;
    throw error;
  }
}

function identityOf(info: StreamInfo): Identity {
  return Identity.parse(info.config.metadata);
}
