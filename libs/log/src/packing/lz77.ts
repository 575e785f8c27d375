// LZ77 with a preset dictionary. A byte stands for itself, unless it is a control character that
// begins a copy of earlier text. zlib makes small commits larger than this does, and takes longer.
import type { ByteReader, ByteWriter } from './bytes.js';
import { DICTIONARY } from './dictionary.js';

/** NATS's default limit for a message. */
export const MAX_BYTES = 1024 * 1024;

// A copy is its length less the shortest, and then its distance in two bytes.
const SHORTEST_COPY = 4;
/** As a copy's first byte, this says that the rest of its length follows. */
const LONG_COPY = 0x1e;
const DISTANCE_BYTES = 2;
const WINDOW = 2 ** (7 * DISTANCE_BYTES);

const HASH_BITS = 12;
/** How many earlier places are tried for each copy, which keeps the time linear. */
const TRIES = 16;

/** The dictionary, and then the text in hand. Calls share it, since they do not overlap. */
const history = Buffer.alloc(Buffer.byteLength(DICTIONARY) + MAX_BYTES + SHORTEST_COPY);
const START = history.write(DICTIONARY);
const words = new DataView(history.buffer, history.byteOffset, history.length);

/** For each hash of four bytes the latest place that has it, and for each place the one before. */
const latest = new Int32Array(2 ** HASH_BITS).fill(-WINDOW);
const previous = new Int32Array(WINDOW);
for (let at = 0; at <= START - SHORTEST_COPY; at++) remember(at);
const OF_DICTIONARY = { latest: latest.slice(), previous: previous.slice(0, START) };

/** Takes at most `MAX_BYTES`, with no character up to `LONG_COPY`. It writes no more than it takes. */
export function compress(text: string, output: ByteWriter): void {
  const end = START + history.write(text, START);
  latest.set(OF_DICTIONARY.latest);
  previous.set(OF_DICTIONARY.previous);

  for (let at = START; at < end;) {
    const { length, distance } = longestCopy(at, end);
    if (length < SHORTEST_COPY) {
      output.byte(words.getUint8(at));
      remember(at++);
      continue;
    }
    const code = length - SHORTEST_COPY;
    output.byte(Math.min(code, LONG_COPY));
    if (code >= LONG_COPY) output.unsigned(code - LONG_COPY);
    output.fixed(distance, DISTANCE_BYTES);
    for (const next = at + length; at < next; at++) remember(at);
  }
}

/** Of whole characters, so that what is left between copies is UTF-8. */
function longestCopy(at: number, end: number): { length: number; distance: number } {
  let length = 0;
  let distance = 0;
  let from = isInsideCharacter(at) ? -WINDOW : (latest[hashAt(at)] ?? -WINDOW);
  for (let tries = 0; tries < TRIES && at - from < WINDOW; tries++) {
    if (history[from + length] === history[at + length]) {
      let same = 0;
      while (at + same < end && history[from + same] === history[at + same]) same++;
      while (at + same < end && isInsideCharacter(at + same)) same--;
      if (same > length) {
        length = same;
        distance = at - from;
      }
    }
    from = previous[from % WINDOW] ?? -WINDOW;
  }
  return { length, distance };
}

function isInsideCharacter(at: number): boolean {
  return words.getUint8(at) >> 6 === 0b10;
}

function hashAt(at: number): number {
  return Math.imul(words.getInt32(at, true), 0x9e3779b1) >>> (32 - HASH_BITS);
}

function remember(at: number): void {
  const hash = hashAt(at);
  previous[at % WINDOW] = latest[hash] ?? -WINDOW;
  latest[hash] = at;
}

export function decompress(input: ByteReader): string {
  let end = START;
  while (!input.isAtEnd) {
    const code = input.byte();
    if (code > LONG_COPY) {
      assertFits(end + 1 - START);
      history[end++] = code;
      continue;
    }
    const length = SHORTEST_COPY + code + (code === LONG_COPY ? input.unsigned() : 0);
    const distance = input.fixed(DISTANCE_BYTES);
    if (distance === 0 || distance > end) throw new Error('it copies text that it does not have');
    assertFits(end + length - START);
    // Byte by byte, since a copy may repeat its own beginning.
    for (const next = end + length; end < next; end++)
      history[end] = words.getUint8(end - distance);
  }
  return history.toString('utf8', START, end);
}

export function assertFits(length: number): void {
  if (!(length <= MAX_BYTES)) throw new Error(`it is longer than ${MAX_BYTES} bytes`);
}
