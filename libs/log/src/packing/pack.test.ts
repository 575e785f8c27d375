import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ByteWriter } from './bytes.js';
import { DICTIONARY } from './dictionary.js';
import { MAX_BYTES, pack, unpack } from './pack.js';

const digest = (seed: unknown) => hash('sha256', String(seed));
const uuid = (seed: unknown) =>
  digest(seed).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
const times = <Item>(count: number, make: (n: number) => Item) =>
  Array.from({ length: count }, (_, n) => make(n));

const COMMIT = JSON.stringify({
  format: 1,
  id: uuid('commit'),
  epoch: 3,
  events: times(3, (n) => ({
    id: uuid(n),
    employee: 'ada',
    at: '2027-01-05T07:00:00.000Z',
    traceId: digest('trace').slice(0, 32),
    causeId: uuid(n - 1),
    data: { text: '提醒你 to call Sam' },
  })),
});

function expectWhole(payload: string): void {
  for (const writer of ['ingress', 'loop']) {
    const stored = pack(payload, writer);
    expect(unpack(stored) === payload, payload.slice(0, 500)).toBe(true);
    expect(isUtf8(stored)).toBe(true);
    expect(stored.length).toBeLessThanOrEqual(Buffer.byteLength(payload));
  }
}

it('has the dictionary that stored commits copy from', () => {
  expect(digest(DICTIONARY)).toBe(
    'e25f5ab6bc41b2fa8621ad076ff802a772ab8b8c8330b42c9dd8dcefe37af6ff',
  );
});

it('makes a commit less than half as large', () => {
  expect(pack(COMMIT, 'loop').length).toBeLessThan(COMMIT.length / 2);
});

describe('gives back exactly', () => {
  const values = (list: string[]) => COMMIT + JSON.stringify(list);

  it.each([
    ['a commit', COMMIT],
    ['nothing', ''],
    ['control characters', `${COMMIT}\x1f\n\0${COMMIT}`],
    ['the extremes of ids', values(['f', '0', 'f'].map((one) => uuid(0).replace(/\w/g, one)))],
    ['ids in other spellings', values([uuid(1).toUpperCase(), `${uuid(2)}0`, digest(3)])],
    ['more ids than it can repeat', values(times(190, (n) => uuid(n % (122 + (n >> 5)))))],
    ['far times', values(['0000-01-01', '9999-12-31'].map((day) => `${day}T23:59:59.999Z`))],
    ['times that are none', values(['02-30', '13-01'].map((day) => `2027-${day}T24:00:00.000Z`))],
    ['one character many times', '啊'.repeat(MAX_BYTES / 4)],
    ['the longest text', times(MAX_BYTES / 64, digest).join('')],
    [
      'a text that does not compress',
      times(MAX_BYTES / 64, (n) => hash('sha256', `${n}`, 'base64')).join(''),
    ],
    ['nothing but ids', times(248, (n) => `"${digest(n).slice(32)}`).join('')],
  ])('%s', (_, payload) => expectWhole(payload));

  it('any mixture, in which characters share their first or last bytes', () => {
    const pieces = [...'a"\\\x7féè提搐提掐😀😁\ufffd\ufeff', `"${uuid(0)}`, '"type":"', '提醒你'];
    for (let seed = 0; seed < 1000; seed++) {
      const picks = times(1 + (seed % 9), (n) => [...hash('sha256', `${seed} ${n}`, 'buffer')]);
      expectWhole(picks.flatMap((some) => some.map((n) => pieces[n % pieces.length])).join(''));
    }
  });
});

it('refuses a commit that it could not unpack', () => {
  expect(() => pack('x'.repeat(MAX_BYTES + 1), 'loop')).toThrow('larger than 1048576');
});

it.each([
  ['an input', COMMIT, 'ingress'],
  ['a claim', `{"format":1,"id":"${uuid(0)}","epoch":2,"events":[]}`, 'loop'],
])('shows an older release %s as JSON of a newer format', (_, payload, writer) => {
  expect(JSON.parse(pack(payload, writer).toString())).toMatchObject({ format: 2 });
});

describe('a damaged commit', () => {
  function deflated(text: string): Buffer {
    const output = new ByteWriter(Buffer.alloc(MAX_BYTES));
    output.octets(deflateRawSync(text));
    return output.bytes.subarray(0, output.length);
  }

  it.each([
    ['it ends early', [2, 9, 125]],
    ['it ends early', [2, 0, ...deflated('\x1f')]],
    ['it has more values than places for them', [2, 2, 127, 0, ...deflated(' ')]],
    ['it repeats a value that it does not have', [2, 1, 0, ...deflated('\x1f')]],
    ['invalid block type', [2, 0, 0, 127, 127]],
    ['larger than 1048576 bytes', [2, 0, ...deflated('x'.repeat(MAX_BYTES + 1))]],
    [
      'it is longer than 1048576 bytes',
      [2, 0x7e, 0x7f, 15, 127, 0, ...times(65_532, () => 0), ...deflated('\x1f'.repeat(65_533))],
    ],
  ])('says that %s, and keeps its bytes', (damaged, bytes) => {
    const stored = Buffer.from(bytes);
    expect(JSON.parse(unpack(stored))).toEqual({
      damaged: expect.stringContaining(damaged),
      base64: stored.toString('base64'),
    });
  });

  it('is never taken for a commit when it is cut short', () => {
    const stored = pack(COMMIT, 'loop');
    for (let length = 1; length < stored.length; length++) {
      expect(unpack(stored.subarray(0, length))).not.toMatch(/^\{"format".*\}\}\]\}$/);
    }
  });
});
