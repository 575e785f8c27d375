import type { Channel, Delivery, SendResult, Traits } from '../channel.js';
import { messages } from '../messages/index.js';
import type { Outgoing } from '../state.js';

interface Way {
  channel: Channel;
  traits: Traits;
  blobs: { get(name: string): Promise<Uint8Array | undefined> };
}

/** One attempt. A file that its channel cannot take, or refuses, becomes a word on where it is. */
export async function sendWithFile(
  delivery: Delivery,
  { file, recipient }: Pick<Outgoing, 'file' | 'recipient'>,
  { channel, traits, blobs }: Way,
): Promise<SendResult> {
  if (!file) return channel.send(delivery);
  const { name, mediaType, size, blob } = file;

  const isTaken = traits.maxFileBytes !== undefined && size <= traits.maxFileBytes;
  const bytes = isTaken ? await blobs.get(blob).catch(() => null) : undefined;
  if (bytes === null) return { outcome: 'not_sent', reason: 'the object store did not answer' };
  if (bytes) {
    const result = await channel.send({ ...delivery, file: { name, mediaType, bytes } });
    if (result.outcome !== 'rejected' || result.moved) return result;
  }
  return channel.send({ ...delivery, text: messages[recipient.language].fileNotSent({ name }) });
}
