import { createHash } from 'node:crypto';
import { pipeline, Readable, type Transform } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { reasonOf } from '@onduty/kernel';
import { unpack } from '@onduty/log';
import { z } from 'zod';
import { BadInputError } from './bad-input.js';
import type { Item, Items } from './items.js';

// A backup is gzipped JSON lines: a header, the items, and the SHA-256 of all those lines.

const BACKUP_FORMAT = 1;

/** Room for the largest message that NATS can carry, in base64. */
const MAX_LINE_BYTES = 100_000_000;
const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

const Versioned = z.object({ onduty: z.literal('backup'), format: z.int().positive() });
const Header = z.object({ takenAt: z.iso.datetime() });
export type Header = z.infer<typeof Header>;

const Line = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('object'), name: z.string().min(1), base64: z.string() }),
  z.object({ kind: z.literal('commit'), writer: z.string(), payload: z.string() }),
  z.object({ kind: z.literal('end'), sha256: z.string() }),
]);
type Line = z.infer<typeof Line>;

export function encodeBackup(header: Header, items: Items): AsyncIterable<Buffer> {
  return through(createGzip({ chunkSize: CHUNK_BYTES }), encodeLines(header, items));
}

async function* encodeLines(header: Header, items: Items): AsyncGenerator<string> {
  const digest = createHash('sha256');
  const lineOf = (value: object) => {
    const line = `${JSON.stringify(value)}\n`;
    digest.update(line);
    return line;
  };

  yield lineOf({ onduty: 'backup', format: BACKUP_FORMAT, ...header });
  for await (const item of items) yield lineOf(storedForm(item));
  yield `${JSON.stringify({ kind: 'end', sha256: digest.digest('hex') })}\n`;
}

function storedForm(item: Item): Line {
  if (item.kind === 'commit') return item;
  return { kind: 'object', name: item.name, base64: Buffer.from(item.bytes).toString('base64') };
}

/** What it yields can be trusted only once it has ended without throwing. */
export async function* decodeBackup(
  bytes: AsyncIterable<Uint8Array>,
  onHeader?: (header: Header) => void,
): AsyncGenerator<Item> {
  const digest = createHash('sha256');
  let part: 'header' | 'items' | 'end' = 'header';

  for await (const text of linesOf(inflated(bytes))) {
    if (part === 'end') throw damaged('something follows its end');
    if (part === 'header') {
      const header = headerIn(text);
      onHeader?.(header);
      part = 'items';
    } else {
      const line = Line.safeParse(jsonIn(text)).data;
      if (!line) throw damaged('a line of it cannot be read');
      if (line.kind !== 'end') yield itemOf(line);
      else if (line.sha256 === digest.copy().digest('hex')) part = 'end';
      else throw damaged('its checksum does not match');
    }
    digest.update(text);
  }
  if (part !== 'end') throw damaged('it ends early');
}

function headerIn(line: Buffer): Header {
  const json = jsonIn(line);
  const format = Versioned.safeParse(json).data?.format;
  if (format !== undefined && format > BACKUP_FORMAT) {
    throw new BadInputError(
      `The backup has format ${format}, and this release reads up to ${BACKUP_FORMAT}. Upgrade it.`,
    );
  }
  const header = Header.safeParse(json).data;
  if (format === undefined || !header) throw damaged('it has no header');
  return header;
}

function itemOf(line: Exclude<Line, { kind: 'end' }>): Item {
  // Release 0.1.0 backs up a newer log without unpacking its commits.
  if (line.kind === 'commit') return { ...line, payload: unpack(Buffer.from(line.payload)) };
  return { kind: 'object', name: line.name, bytes: Buffer.from(line.base64, 'base64') };
}

function jsonIn(line: Buffer): unknown {
  try {
    return JSON.parse(line.toString());
  } catch {
    return undefined;
  }
}

async function* inflated(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  try {
    yield* through(createGunzip({ chunkSize: CHUNK_BYTES }), bytes);
  } catch (error) {
    const isZlibs = z.object({ code: z.string().startsWith('Z_') }).safeParse(error).success;
    throw isZlibs ? damaged(reasonOf(error)) : error;
  }
}

/** Each with its newline. `node:readline` also splits at U+2028, which JSON leaves unescaped. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let begun: Buffer[] = [];
  for await (const chunk of chunks) {
    let rest = chunk;
    for (let end = rest.indexOf(NEWLINE); end !== -1; end = rest.indexOf(NEWLINE)) {
      yield Buffer.concat([...begun, rest.subarray(0, end + 1)]);
      begun = [];
      rest = rest.subarray(end + 1);
    }
    begun.push(rest);
    const length = begun.reduce((sum, piece) => sum + piece.length, 0);
    if (length > MAX_LINE_BYTES) throw damaged('a line of it is too long');
  }
  if (begun.some((piece) => piece.length > 0)) throw damaged('it ends in the middle of a line');
}

/** A failure on either side reaches whoever reads the result. */
function through(transform: Transform, source: AsyncIterable<unknown>): AsyncIterable<Buffer> {
  return pipeline(Readable.from(source, { objectMode: false }), transform, () => undefined);
}

function damaged(why: string): BadInputError {
  return new BadInputError(`This is not a whole Onduty backup: ${why}.`);
}
