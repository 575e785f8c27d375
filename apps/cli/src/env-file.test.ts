import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readEnvFile } from './env-file.js';

it.each([
  ['a line of spaces', 'FIRST=1\n   \nSECOND=two\n'],
  ['an indented comment', 'FIRST=1\n  # The key\nSECOND=two\n'],
  ["Windows' byte order mark and line ends", '\uFEFFFIRST=1\r\n\t\r\nSECOND=two\r\n'],
  ["a shell's syntax", 'export FIRST="1"\n  SECOND = \'two\' # The key'],
])('reads every variable of a file with %s', async (_name, text) => {
  const home = await mkdtemp(join(tmpdir(), 'onduty-'));
  onTestFinished(() => rm(home, { recursive: true }));
  await writeFile(join(home, '.env'), text);
  expect(readEnvFile(join(home, '.env'))).toEqual({ FIRST: '1', SECOND: 'two' });
});
