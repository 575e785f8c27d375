import { POOL_NAME } from '@onduty/events';
import { z } from 'zod';

export const PoolName = z
  .string()
  .regex(POOL_NAME, 'The name of a pool is up to 64 of A-Z, a-z, 0-9, "_" and "-"');

export const QUEUE_STREAM = 'ONDUTY_WORK';

export type RequestKind = 'claim' | 'heartbeat' | 'result';

export function hintSubject(pool: string, key: string): string {
  return `onduty.hints.${pool}.${key}`;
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
    `$JS.API.CONSUMER.INFO.${QUEUE_STREAM}.${pool}`,
    `$JS.API.CONSUMER.MSG.NEXT.${QUEUE_STREAM}.${pool}`,
    `$JS.ACK.${QUEUE_STREAM}.${pool}.>`,
  ];
}
