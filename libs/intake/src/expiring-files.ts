import { MAX_BYTES_OF_FILES, MAX_FILE_BYTES } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { sha256 } from '@onduty/text';
import { bytesIn, type Uploads } from './uploads.js';

/** The message waits for its files. */
const FETCH_WITHIN_MS = 15_000;

export type Download = (
  ref: string,
  options: { maxBytes: number; signal: AbortSignal },
) => Promise<Uint8Array | undefined>;

/** Fetches the files whose links would be dead by the time that somebody asks. Any other stays as it is. */
export async function fetchExpiring(given: Attachment[], download: Download): Promise<Uploads> {
  const signal = AbortSignal.timeout(FETCH_WITHIN_MS);
  const { attachments, blobs }: Uploads = { attachments: [], blobs: new Map() };
  for (const attachment of given) {
    const { ref, expires, ...rest } = attachment;
    const maxBytes = Math.min(MAX_FILE_BYTES, MAX_BYTES_OF_FILES - bytesIn(blobs));
    const bytes = expires && ref ? await download(ref, { maxBytes, signal }) : undefined;
    if (!bytes) {
      attachments.push(attachment);
      continue;
    }
    const blob = sha256(bytes);
    blobs.set(blob, bytes);
    attachments.push({ ...rest, size: bytes.length, blob });
  }
  return { attachments, blobs };
}
