import { MAX_COMMIT_BYTES, type Encoded } from '@onduty/employee';

/** Takes from the front of a queue as much as one commit holds. */
export function takeBatch<Item extends { encoded: Encoded }>(queue: Item[]): Item[] {
  let bytes = 0;
  const overflow = queue.findIndex(({ encoded }) => (bytes += encoded.bytes) > MAX_COMMIT_BYTES);
  return queue.splice(0, overflow === -1 ? queue.length : overflow);
}
