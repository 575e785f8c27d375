import { POOL_NAME } from '@onduty/kernel';
import { z } from 'zod';

export const PoolName = z
  .string()
  .regex(POOL_NAME, 'The name of a pool is up to 64 of A-Z, a-z, 0-9, "_" and "-"');

/** A stream of hints, which has a consumer for each pool. */
export interface Queue {
  stream: string;
  prefix: string;
  /** Clears out the hints of a pool that nobody serves. Those still wanted are published again. */
  hintLifeMs: number;
}

export const TASKS: Queue = {
  stream: 'ONDUTY_WORK',
  prefix: 'onduty.hints',
  hintLifeMs: 24 * 3_600_000,
};
/** A queue of their own, so that a source never waits behind long tasks. */
export const READS: Queue = {
  stream: 'ONDUTY_READS',
  prefix: 'onduty.read-hints',
  hintLifeMs: 15 * 60_000,
};
export const QUEUES = [TASKS, READS];

export type RequestKind = 'claim' | 'file' | 'heartbeat' | 'result';

export function hintSubject({ prefix }: Queue, pool: string, key: string): string {
  return `${prefix}.${pool}.${key}`;
}

/** Where whoever waits for a read hears from its worker. */
export function readSubject(pool: string, readId: string): string {
  return `onduty.reads.${pool}.${readId}`;
}

export function requestSubject(pool: string, kind: RequestKind | '*'): string {
  return `onduty.work.${pool}.${kind}`;
}

export function poolOfRequest(subject: string): string {
  return subject.split('.')[2] ?? '';
}

/** All that a worker of this pool ever sends to. */
export function subjectsOfPool(pool: string): string[] {
  return [
    requestSubject(pool, '*'),
    readSubject(pool, '*'),
    ...QUEUES.flatMap(({ stream }) => [
      `$JS.API.CONSUMER.INFO.${stream}.${pool}`,
      `$JS.API.CONSUMER.MSG.NEXT.${stream}.${pool}`,
      `$JS.ACK.${stream}.${pool}.>`,
    ]),
  ];
}
