import { MAX_BYTES_OF_FILES, MAX_FILE_BYTES, type IncomingFile } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { Problem } from '@onduty/service';
import { sha256 } from '@onduty/text';

const KINDS = ['image', 'audio', 'video'] as const;

export interface Uploads {
  attachments: Attachment[];
  /** By the name that `attachments` give each. */
  blobs: Map<string, Uint8Array>;
}

/** The files of a request, or the refusal that it gets. */
export function uploadsIn(
  files: IncomingFile[] | null | undefined,
  nameBlob: (bytes: Uint8Array) => string = sha256,
): Uploads {
  const blobs = new Map<string, Uint8Array>();
  const attachments = (files ?? []).map(({ name, mediaType, data }, index): Attachment => {
    const bytes = Buffer.from(data, 'base64');
    if (bytes.length > MAX_FILE_BYTES)
      throw new Problem(
        413,
        `attachments.${index}: is over the limit of ${MAX_FILE_BYTES / 1e6} MB`,
      );
    const blob = nameBlob(bytes);
    blobs.set(blob, bytes);
    return {
      kind: KINDS.find((kind) => mediaType?.startsWith(`${kind}/`)) ?? 'file',
      name: name ?? undefined,
      mediaType: mediaType ?? undefined,
      size: bytes.length,
      blob,
    };
  });
  if (bytesIn(blobs) > MAX_BYTES_OF_FILES) {
    const limit = `${MAX_BYTES_OF_FILES / 1e6} MB`;
    throw new Problem(413, `attachments: together they are over the limit of ${limit}`);
  }
  return { attachments, blobs };
}

export function bytesIn(blobs: Uploads['blobs']): number {
  return [...blobs.values()].reduce((sum, { length }) => sum + length, 0);
}
