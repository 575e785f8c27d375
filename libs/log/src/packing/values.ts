// Ids and times are most of a commit, and as text they compress badly. So they are taken out of it
// and written as numbers. A version 7 UUID begins with a time too, and each time is written as its
// distance from the one before.
import type { ByteReader, ByteWriter } from './bytes.js';

/** Stands in the text for a value. JSON has no control characters. */
export const PLACEHOLDER = '\x1f';

const QUOTED_VALUE =
  /"(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32}|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z)/g;

// A value's first byte is its kind. A lower one repeats an earlier value, where 0 is the latest.
const UUID = 125;
const TRACE_ID = 126;
const INSTANT = 127;

const ID_DIGITS = 32;
const TIME_DIGITS = 12;
/** Five hexadecimal digits fit in three bytes. */
const GROUP = { digits: 5, bytes: 3 };

/** Writes the values, and returns the text that is left. */
export function takeValuesOut(json: string, output: ByteWriter): string {
  const places = new Map<string, number>();
  let count = 0;
  let lastTime = 0;

  function begin(kind: number, time: number): void {
    output.byte(kind);
    output.signed(time - lastTime);
    lastTime = time;
  }

  function writeId(id: string): void {
    const digits = id.replaceAll('-', '');
    begin(digits === id ? TRACE_ID : UUID, parseInt(digits.slice(0, TIME_DIGITS), 16));
    for (let at = TIME_DIGITS; at < ID_DIGITS; at += GROUP.digits) {
      output.fixed(parseInt(digits.slice(at, at + GROUP.digits), 16), GROUP.bytes);
    }
  }

  return json.replace(QUOTED_VALUE, (quoted) => {
    const value = quoted.slice(1);
    const age = count - 1 - (places.get(value) ?? -Infinity);
    if (age < UUID) {
      output.byte(age);
    } else {
      if (!value.endsWith('Z')) writeId(value);
      // A date such as 30 February would not come back as it was.
      else if (new Date(value).toJSON() === value) begin(INSTANT, Date.parse(value));
      else return quoted;
      places.set(value, count++);
    }
    return `"${PLACEHOLDER}`;
  });
}

export function putValuesBack(text: string, input: ByteReader): string {
  const earlier: string[] = [];
  let time = 0;

  function readValue(): string {
    const kind = input.byte();
    if (kind < UUID) {
      const repeated = earlier[earlier.length - 1 - kind];
      if (repeated === undefined) throw new Error('it repeats a value that it does not have');
      return repeated;
    }
    time += input.signed();
    const value = kind === INSTANT ? new Date(time).toISOString() : readId(kind);
    earlier.push(value);
    return value;
  }

  function readId(kind: number): string {
    let digits = hex(Math.floor(time / 2 ** 24), 6) + hex(time % 2 ** 24, 6);
    for (let at = TIME_DIGITS; at < ID_DIGITS; at += GROUP.digits) {
      digits += hex(input.fixed(GROUP.bytes), GROUP.digits);
    }
    if (kind === TRACE_ID) return digits;
    const part = (start: number, end?: number) => digits.slice(start, end);
    return `${part(0, 8)}-${part(8, 12)}-${part(12, 16)}-${part(16, 20)}-${part(20)}`;
  }

  let json = '';
  let taken = 0;
  for (let at = text.indexOf(PLACEHOLDER); at !== -1; at = text.indexOf(PLACEHOLDER, taken)) {
    json += text.slice(taken, at) + readValue();
    taken = at + 1;
  }
  if (!input.isAtEnd) throw new Error('it has more values than places for them');
  return json + text.slice(taken);
}

function hex(value: number, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}
