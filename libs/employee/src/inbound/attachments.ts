import type { InboundMessage } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { maskKnown, storable } from '@onduty/secrets';
import { clip } from '@onduty/text';

const MAX_ATTACHMENTS = 20;
const MAX_REF_CHARACTERS = 4000;
const MAX_TRANSCRIPT_CHARACTERS = 8000;
const MEDIA_TYPE = /^[\w.+-]{1,50}\/[\w.+-]{1,100}/;

/** What the log holds of a message's attachments. */
export function storableAttachments(
  given: Attachment[] | undefined,
  secrets: readonly string[],
): Attachment[] | undefined {
  if (!given?.length) return undefined;
  const fit = (text: string | undefined, limit: number) =>
    text ? clip(storable(text, secrets), limit) : undefined;
  return given.slice(0, MAX_ATTACHMENTS).map((one) => ({
    ...one,
    name: fit(one.name, 200),
    ref: one.ref && isStorableRef(one.ref, secrets) ? one.ref : undefined,
    mediaType: one.mediaType?.match(MEDIA_TYPE)?.[0].toLowerCase(),
    size: Number.isSafeInteger(one.size) && Number(one.size) >= 0 ? one.size : undefined,
    transcript: fit(one.transcript, MAX_TRANSCRIPT_CHARACTERS),
  }));
}

/** A reference looks like a key, and is useless once masked or cut. So it is kept whole or not at all. */
function isStorableRef(ref: string, secrets: readonly string[]): boolean {
  const isText = ref.isWellFormed() && !ref.includes('\0');
  return isText && ref.length <= MAX_REF_CHARACTERS && maskKnown(ref, secrets) === ref;
}

/** A voice note that the platform has transcribed counts as typed. */
export function wordsOf({ text, attachments = [] }: InboundMessage): string {
  if (text.trim() !== '') return text;
  return attachments.find(({ kind }) => kind === 'audio')?.transcript ?? text;
}
