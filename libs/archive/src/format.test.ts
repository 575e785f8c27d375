import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { BadInputError } from './bad-input.js';
import { decodeBackup, encodeBackup } from './format.js';

const HEADER = { takenAt: '2027-01-04T02:00:00.000Z' };
const ITEMS = [
  { kind: 'object', name: 'bytes', bytes: Buffer.from([0, 255, 10, 13]) },
  { kind: 'commit', writer: 'ingress', payload: '提醒我\u2028\r\n😀' },
  { kind: 'commit', writer: 'loop', payload: 'x' },
];

const write = (items = ITEMS) => buffer(encodeBackup(HEADER, items));

async function read(bytes) {
  const items = [];
  for await (const item of decodeBackup([bytes])) items.push(item);
  return items;
}

it('gives back what was written, also a line longer than any chunk', async () => {
  const items = [...ITEMS, { kind: 'commit', writer: 'api', payload: '字'.repeat(300_000) }];
  expect(await read(await write(items))).toEqual(items);
});

it('refuses a file that is cut anywhere', async () => {
  const whole = await write();
  for (let length = 0; length < whole.length; length += 3) {
    await expect(read(whole.subarray(0, length))).rejects.toThrow(BadInputError);
  }
});

it.each([
  ['a changed letter', (text) => text.replace('"x"', '"y"'), 'checksum'],
  ['a lost line', (text) => text.replace(/^.*"loop".*\n/m, ''), 'checksum'],
  ['a lost end', (text) => text.replace(/^.*"end".*\n/m, ''), 'ends early'],
  ['a second backup', (text) => text + text, 'follows its end'],
  ['a newer format', (text) => text.replace('"format":1', '"format":2'), 'has format 2'],
  ['other JSON', () => '{}\n', 'no header'],
])('refuses %s inside a sound gzip', async (_, change, reason) => {
  const text = gunzipSync(await write()).toString();
  await expect(read(gzipSync(change(text)))).rejects.toThrow(reason);
});

it('reads no further ahead than its reader', async () => {
  let made = 0;
  function* endless() {
    for (;;) {
      const payload = createHash('shake256', { outputLength: 20_000 })
        .update(`${made++}`)
        .digest('hex');
      yield { kind: 'commit', writer: 'api', payload };
    }
  }
  let taken = 0;
  for await (const item of decodeBackup(encodeBackup(HEADER, endless()))) {
    if (item && ++taken === 100) break;
  }
  expect(made).toBeLessThan(1000);
});

it("passes on a failure of what it is reading, as no damage of the file's", async () => {
  function* failing() {
    yield ITEMS[0];
    throw new Error('NATS is gone');
  }
  await expect(write(failing())).rejects.toThrow('NATS is gone');
});
