import { createReadStream, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { decodeBackup } from '../../libs/archive/src/format.ts';
import { collect } from '../support/recovery.js';

// This is the plain backup with each commit packed, as release 0.1.0 copies it from a newer log.
// It stands for what users have stored in format 2, and is never made again.
const PACKED = new URL('format-2.backup.gz', import.meta.url);
const PLAIN = new URL('d45f386.backup.gz', import.meta.url);

it('unpacks the commits of format 2 to the very same text', async () => {
  const read = (file) => collect(decodeBackup(createReadStream(file)));
  expect(gunzipSync(readFileSync(PACKED)).toString()).not.toContain('\\"epoch\\"');
  expect(await read(PACKED)).toEqual(await read(PLAIN));
});
