// How a commit is stored, which is format 2. Release 0.1.0 knows only format 1, which is the JSON
// itself. It must stop at a packed commit, and must not spoil one that it copies into a backup.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { reasonOf } from '@onduty/kernel';
import { ByteReader, ByteWriter } from './bytes.js';
import { DICTIONARY } from './dictionary.js';
import { putValuesBack, takeValuesOut } from './values.js';

/** The first byte. Then come the length of the values, the values, and the deflated text. */
const FORMAT = 2;

/** NATS's default limit for a message. */
export const MAX_BYTES = 1024 * 1024;

/** Most commits are small, and zlib would spend longer on clearing its usual buffers than on them. */
const ZLIB = {
  dictionary: Buffer.from(DICTIONARY),
  windowBits: 14,
  memLevel: 6,
  level: 3,
  chunkSize: 2048,
};

/** In a larger commit zlib finds enough that repeats, so taking the values out would only cost time. */
const LARGE_BYTES = 8192;

/** Around the same in base64. 0.1.0 reads this as a newer format, and says so. */
const WRAPPER = { start: `{"format":${FORMAT},"z":"`, end: '"}' };

// eslint-disable-next-line no-control-regex -- packing gives these a meaning
const CONTROL_CHARACTER = /[\0-\x1f]/;

/** The values never outgrow the JSON that they come from, and the text only by a seventh or so. */
const valuesBuffer = Buffer.alloc(LARGE_BYTES);
const packedBuffer = Buffer.alloc(2 * MAX_BYTES);

/** What NATS stores of a commit. It is valid UTF-8, and never larger than the commit. */
export function pack(payload: string, writer: string): Buffer {
  const size = Buffer.byteLength(payload);
  if (size > MAX_BYTES) throw new Error(`A commit of ${size} bytes is larger than ${MAX_BYTES}`);
  if (CONTROL_CHARACTER.test(payload)) return Buffer.from(payload);

  const values = new ByteWriter(valuesBuffer);
  const text = size < LARGE_BYTES ? takeValuesOut(payload, values) : payload;
  const output = new ByteWriter(packedBuffer);
  output.byte(FORMAT);
  output.unsigned(values.length);
  output.length += valuesBuffer.copy(packedBuffer, output.length, 0, values.length);
  output.octets(deflateRawSync(text, ZLIB));

  const packed = packedBuffer.subarray(0, output.length);
  // A reader passes over what is not JSON if it is from ingress. A claim is an owner's first commit.
  const isWrapped = writer === 'ingress' || payload.endsWith('"events":[]}');
  const stored = isWrapped ? WRAPPER.start + packed.toString('base64') + WRAPPER.end : packed;
  return Buffer.from(stored.length < size ? stored : payload);
}

/**
 * The commit, whether it is stored packed or plain. A damaged one comes back as `{ damaged, base64 }`,
 * so that its reader decides what that means, as with damaged JSON, and a backup keeps its bytes.
 */
export function unpack(data: Uint8Array): string {
  const stored = Buffer.from(data.buffer, data.byteOffset, data.length);
  try {
    if (stored[0] === FORMAT) return unpacked(stored);
    const text = stored.toString();
    if (!text.startsWith(WRAPPER.start)) return text;
    return unpacked(Buffer.from(text.slice(WRAPPER.start.length, -WRAPPER.end.length), 'base64'));
  } catch (error) {
    return JSON.stringify({ damaged: reasonOf(error), base64: stored.toString('base64') });
  }
}

function unpacked(packed: Buffer): string {
  const input = new ByteReader(packed);
  if (input.byte() !== FORMAT) throw new Error('it does not begin with its format');
  const values = input.part(input.unsigned());
  const text = inflateRawSync(input.octets(), { ...ZLIB, maxOutputLength: MAX_BYTES });
  const payload = putValuesBack(text.toString(), values);
  if (payload.length > MAX_BYTES) throw new Error(`it is longer than ${MAX_BYTES} bytes`);
  return payload;
}
