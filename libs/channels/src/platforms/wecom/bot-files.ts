import { hash } from 'node:crypto';
import type { DeliveredFile } from '@onduty/delivery';
import type { Http } from '@onduty/net';
import { z } from 'zod';
import { DownloadFailed, type DownloadOptions } from '../../platform.js';
import { bytesOf, requestFile, uploadFailure } from '../kit/files.js';
import { UNREADABLE_REPLY, type Failure } from '../kit/replies.js';
import type { BotSocket } from './bot-socket.js';
import { BLOCK_BYTES, decipher } from './cipher.js';

const CHUNK_BYTES = 512 * 1024;

const Begun = z.object({ upload_id: z.string() });
const Finished = z.object({ media_id: z.string() });

export async function download(
  http: Http,
  ref: string,
  { maxBytes, signal }: DownloadOptions,
): Promise<Uint8Array> {
  const [key = '', url = ''] = ref.split(' ');
  const fetched = await requestFile(http, url, { maxBytes, signal, paddingBytes: BLOCK_BYTES });
  const bytes = opened(key, bytesOf(fetched));
  if (bytes.length > maxBytes) throw DownloadFailed.tooLarge(maxBytes);
  return bytes;
}

function opened(key: string, ciphertext: Buffer): Buffer {
  try {
    return decipher(key, ciphertext);
  } catch {
    throw new DownloadFailed('The file could not be decrypted.');
  }
}

export async function upload(
  socket: BotSocket,
  file: DeliveredFile,
): Promise<z.infer<typeof Finished> | Failure> {
  async function step<Body>(
    name: string,
    body: object,
    schema: z.ZodType<Body>,
  ): Promise<Body | Failure> {
    const answer = await socket.request(`aibot_upload_media_${name}`, body);
    if ('outcome' in answer) return uploadFailure(answer);
    return schema.safeParse(answer.body ?? {}).data ?? uploadFailure(UNREADABLE_REPLY);
  }

  const bytes = Buffer.from(file.bytes);
  const total_chunks = Math.ceil(bytes.length / CHUNK_BYTES);
  const about = {
    type: 'file',
    filename: file.name,
    total_size: bytes.length,
    total_chunks,
    md5: hash('md5', bytes),
  };
  const begun = await step('init', about, Begun);
  if ('outcome' in begun) return begun;

  for (let index = 0; index < total_chunks; index++) {
    const base64_data = bytes.toString('base64', index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
    const taken = await step(
      'chunk',
      { ...begun, chunk_index: index, base64_data },
      Begun.partial(),
    );
    if ('outcome' in taken) return taken;
  }
  return step('finish', begun, Finished);
}
