import { randomUUID } from 'node:crypto';
import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  RetentionPolicy,
  StorageType,
  StoreCompression,
  type JetStreamManager,
  type StreamConfig,
  type StreamInfo,
} from '@nats-io/jetstream';
import { z } from 'zod';

export const STREAM = 'ONDUTY_LOG';
/** Holds an erased copy while that takes the log's place. */
export const COPY_STREAM = 'ONDUTY_COPY';

const EVERY_SUBJECT = 'onduty.log.*.*';

export function subjectOf(shard: number, writer: string): string {
  return `onduty.log.${shard}.${writer}`;
}

export interface StreamShape {
  /** Used only when the stream is made. */
  shards: number;
  replicas: number;
}

const DEPLOYED_SHARDS = 16;

export function shapeFor(settings: {
  ONDUTY_SHARDS?: number;
  ONDUTY_LOG_REPLICAS: number;
}): StreamShape {
  const { ONDUTY_SHARDS: shards = DEPLOYED_SHARDS, ONDUTY_LOG_REPLICAS: replicas } = settings;
  return { shards, replicas };
}

/**
 * Why a stream is not fit to run on. `restoring` and `rewriting` are copies that are being filled,
 * and `closed` is a whole log that is about to be replaced by its erased copy.
 */
const Unfinished = z.enum(['restoring', 'closed', 'rewriting']);
export type Unfinished = z.infer<typeof Unfinished>;

const Identity = z.object({
  incarnation: z.string(),
  shards: z.coerce.number().int().positive(),
  unfinished: Unfinished.optional(),
});
export type Identity = z.infer<typeof Identity> & { isCopy: boolean };

export class UnfinishedCopyError extends Error {
  constructor(unfinished: Unfinished) {
    const command =
      unfinished === 'restoring' ? '"onduty restore"' : '"onduty prune" or "onduty forget"';
    super(`${command} has not finished with the log. Wait for it, or run it again.`);
  }
}

/** The server's code for a stream whose subjects another stream has. */
const SUBJECTS_OVERLAP = 10065;

/** Undefined when there is no such stream. */
export async function streamInfo(
  manager: JetStreamManager,
  name: string,
): Promise<StreamInfo | undefined> {
  try {
    return await manager.streams.info(name);
  } catch (error) {
    if (hasCode(error, JetStreamApiCodes.StreamNotFound)) return undefined;
    throw error;
  }
}

/** Undefined when there is no stream. */
export async function identifyStream(manager: JetStreamManager): Promise<Identity | undefined> {
  const info = await streamInfo(manager, STREAM);
  return info && identityOf(info);
}

/** Refuses a copy that is not finished. Undefined when there is no log. */
export async function findStream(manager: JetStreamManager): Promise<Identity | undefined> {
  const identity = await identifyStream(manager);
  if (identity) return finished(identity);
  if (await streamInfo(manager, COPY_STREAM)) throw new UnfinishedCopyError('rewriting');
  return undefined;
}

export async function ensureStream(
  manager: JetStreamManager,
  shape: StreamShape,
): Promise<Identity> {
  return finished((await identifyStream(manager)) ?? (await makeStream(manager, shape)));
}

function finished(identity: Identity): Identity {
  if (identity.unfinished) throw new UnfinishedCopyError(identity.unfinished);
  return identity;
}

async function makeStream(manager: JetStreamManager, shape: StreamShape): Promise<Identity> {
  try {
    return identityOf(await manager.streams.add(newStreamConfig(shape)));
  } catch (error) {
    // Services start together, and all but one lose the race to make it.
    const winner = await identifyStream(manager);
    if (winner) return winner;
    // An erased copy holds one of the log's subjects, so that no empty log can take its place.
    throw hasCode(error, SUBJECTS_OVERLAP) ? new UnfinishedCopyError('rewriting') : error;
  }
}

/** With an incarnation of its own. */
export function newStreamConfig({ shards, replicas }: StreamShape) {
  return {
    name: STREAM,
    subjects: [EVERY_SUBJECT],
    storage: StorageType.File,
    retention: RetentionPolicy.Limits,
    discard: DiscardPolicy.New,
    // NATS 2.10.27 and 2.15.1 can append to a block that they have compressed, and then lose it all.
    compression: StoreCompression.None,
    deny_delete: true,
    deny_purge: true,
    num_replicas: replicas,
    metadata: { incarnation: randomUUID(), shards: String(shards) },
  } satisfies Partial<StreamConfig>;
}

export function identityOf(info: StreamInfo): Identity {
  const { metadata, subjects } = info.config;
  // A copy lists each shard's subject, to leave room for the next copy's. So does a log that was
  // closed for an erasure and opened again, which is then marked.
  const isOriginal = subjects.includes(EVERY_SUBJECT) || metadata?.original !== undefined;
  return { ...Identity.parse(metadata), isCopy: !isOriginal };
}

export function hasCode(error: unknown, code: number): boolean {
  return error instanceof JetStreamApiError && error.code === code;
}
