import { randomUUID } from 'node:crypto';

/**
 * A version 7 UUID, which begins with the time. Postgres indexes four ids of every event, and ones
 * that arrive in order touch only the last page of each index, however long the history is.
 */
export function orderedId(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  const randomBits = randomUUID().slice('00000000-0000-4'.length);
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomBits}`;
}
