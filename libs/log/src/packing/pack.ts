// How a commit is stored, which is format 2. Release 0.1.0 knows only format 1, which is the JSON
// itself. It must stop at a packed commit, and must not spoil one that it copies into a backup.
import { reasonOf } from '@onduty/kernel';
import { ByteReader, ByteWriter } from './bytes.js';
import { assertFits, compress, decompress, MAX_BYTES } from './lz77.js';
import { putValuesBack, takeValuesOut } from './values.js';

/** The first byte. Then come the length of the values, the values, and the compressed text. */
const FORMAT = 2;

/** Around the same in base64. 0.1.0 reads this as a newer format, and says so. */
const WRAPPER = { start: `{"format":${FORMAT},"z":"`, end: '"}' };

// eslint-disable-next-line no-control-regex -- packing gives these a meaning
const CONTROL_CHARACTER = /[\0-\x1f]/;

/** Neither the values nor the text outgrow the JSON that they come from. */
const valuesBuffer = Buffer.alloc(MAX_BYTES);
const packedBuffer = Buffer.alloc(MAX_BYTES + 8);

/** What NATS stores of a commit. It is valid UTF-8, and never larger than the commit. */
export function pack(payload: string, writer: string): Buffer {
  const size = Buffer.byteLength(payload);
  if (size > MAX_BYTES) throw new Error(`A commit of ${size} bytes is larger than ${MAX_BYTES}`);
  if (CONTROL_CHARACTER.test(payload)) return Buffer.from(payload);

  const values = new ByteWriter(valuesBuffer);
  const text = takeValuesOut(payload, values);
  const output = new ByteWriter(packedBuffer);
  output.byte(FORMAT);
  output.unsigned(values.length);
  output.length += valuesBuffer.copy(packedBuffer, output.length, 0, values.length);
  compress(text, output);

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
  const payload = putValuesBack(decompress(input), values);
  assertFits(payload.length);
  return payload;
}
