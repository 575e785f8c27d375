import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadEmployee } from '@onduty/config';
import { expect, it, onTestFinished } from 'vitest';
import { blocksOf, readPage, ROOT } from '../support/manual.js';

/** What `onduty init` writes for Slack. */
const EMPLOYEE = `name: Ada
timezone: UTC
manager: boss
channels:
  slack: { botToken: '\${BOT_TOKEN}', appToken: '\${APP_TOKEN}' }
`;

const snippets = (await readdir(`${ROOT}docs/how-to`)).flatMap((page) =>
  blocksOf(readPage(`docs/how-to/${page}`))
    .filter(({ language }) => language === 'yaml')
    .map(({ text }) => [page, text]),
);

it.each(snippets)('loads a new employee with the YAML of %s added', async (_page, yaml) => {
  const dir = await mkdtemp(join(tmpdir(), 'onduty-'));
  onTestFinished(() => rm(dir, { recursive: true }));
  await writeFile(join(dir, 'AGENTS.md'), 'Keep your promises.\n');
  await writeFile(join(dir, 'employee.yaml'), EMPLOYEE + yaml);

  expect((await loadEmployee(dir)).warnings).toEqual([]);
});
