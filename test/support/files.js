import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unpack } from '@onduty/log';

/** The files under a folder that hold a word, in their bytes or in a packed commit. */
export async function filesWith(word, dir) {
  const entries = await readdir(dir, { recursive: true, withFileTypes: true });
  const found = [];
  for (const entry of entries.filter((entry) => entry.isFile())) {
    const path = join(entry.parentPath, entry.name);
    const bytes = await readFile(path).catch(() => Buffer.alloc(0));
    const commits = path.endsWith('.blk') ? [...messagesIn(bytes)].map(unpack) : [];
    if ([bytes, ...commits].some((held) => held.includes(word))) found.push(path);
  }
  return found;
}

/** A record of NATS's is its length, sequence, time, subject, headers if any, message and checksum. */
function* messagesIn(block) {
  const HAS_HEADERS = 2 ** 31;
  for (let start = 0; start + 22 <= block.length;) {
    const flagged = block.readUInt32LE(start);
    const end = start + (flagged % HAS_HEADERS);
    if (end === start) throw new Error('This is not a block of NATS');
    // NATS may be writing it.
    if (end > block.length) return;
    let message = start + 22 + block.readUInt16LE(start + 20);
    if (flagged >= HAS_HEADERS) message += 4 + block.readUInt32LE(message);
    yield block.subarray(message, end - 8);
    start = end;
  }
}
