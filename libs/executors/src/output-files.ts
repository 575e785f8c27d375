import { maskedFile, type Delivered } from '@onduty/tasks';
import mime from 'mime';
import type { Result } from './result.js';

type Artifact = Delivered['artifacts'][number];

/** Of one result's files together. In base64 they fit in a message of 8 MB. */
export const MAX_BYTES_OF_FILES = 4_000_000;

const TEXT_TYPES = /^text\/|[/+](json|xml)$/;

export function mediaTypeOf(name: string): string {
  return mime.getType(name) ?? 'application/octet-stream';
}

/** A text with a name such as `report.csv` is a file too. No file leaves with a secret in it. */
export function withSafeFiles(result: Result, secrets: readonly string[]): Result {
  const risks = [...(result.risks ?? [])];
  let room = MAX_BYTES_OF_FILES;
  const artifacts = result.artifacts?.flatMap((artifact): Artifact[] => {
    const { name, text } = artifact;
    const file = fileOf(artifact);
    if (!file) return [artifact];

    const isTooLarge = file.bytes.length > room;
    const bytes = isTooLarge ? undefined : maskedFile(file.bytes, secrets);
    if (!bytes) {
      risks.push(`${name} was not kept: it ${isTooLarge ? 'is too large' : 'holds a secret'}.`);
      return text === '' ? [] : [{ name, text }];
    }
    room -= bytes.length;
    return [{ name, text, file: { mediaType: file.mediaType, data: bytes.toString('base64') } }];
  });
  return { ...result, artifacts, risks };
}

function fileOf({ name, text, file }: Artifact) {
  if (file) return { mediaType: file.mediaType, bytes: Buffer.from(file.data, 'base64') };
  const mediaType = mediaTypeOf(name);
  const isFile = name.includes('.') && text !== '' && TEXT_TYPES.test(mediaType);
  return isFile ? { mediaType, bytes: Buffer.from(text) } : undefined;
}
