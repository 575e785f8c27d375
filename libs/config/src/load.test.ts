import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { folderWith, MINIMAL } from './folders.fixture.js';
import { ConfigError, loadEmployee, loadEmployees } from './index.js';

const load = (files) => loadEmployee(folderWith({ 'employee.yaml': MINIMAL, ...files }));

it('loads the example, which needs no environment', async () => {
  const dir = fileURLToPath(new URL('../../../examples/employees/ada/', import.meta.url));
  const { id, config, warnings } = await loadEmployee(dir);
  expect({ id, manager: config.manager, warnings }).toEqual({
    id: 'ada',
    manager: 'boss',
    warnings: [],
  });
  expect(JSON.stringify(config)).not.toContain('${');
});

it('reads files saved on Windows as any others, and only the workspace files', async () => {
  const { config } = await load({
    'employee.yaml': `\uFEFF${MINIMAL.replaceAll('\n', '\r\n')}`,
    'AGENTS.md': '\uFEFF# 艾达\r\nBe brief.\r\n',
    'SOUL.md': 'Kind.',
    'notes.md': 'Not hers.',
  });
  const files = { 'AGENTS.md': '# 艾达\nBe brief.\n', 'SOUL.md': 'Kind.' };
  expect(config).toEqual({ ...(await load({})).config, files });
});

it('only warns of a missing AGENTS.md', async () => {
  const { warnings } = await load({ 'agents.md': '' });
  expect(warnings).toEqual([expect.stringMatching(/AGENTS.md: is missing. Rename "agents.md"/)]);
});

it.each([
  [{ 'employee.yaml': `${MINIMAL}#${'x'.repeat(100_000)}` }, /yaml: 101 KB .* at most 100 KB/],
  [{ 'MEMORY.md': 'x'.repeat(200_001) }, /MEMORY.md: 201 KB .* at most 200 KB/],
  [{ 'SOUL.md': '"'.repeat(150_000), 'USER.md': '"'.repeat(150_000) }, /together.* at most 480 KB/],
  [{ 'employee.yaml': Buffer.from(MINIMAL, 'utf16le') }, /employee.yaml: expected UTF-8/],
  [{ 'AGENTS.md': Buffer.of(0xd5, 0xc5, 0xc8, 0xfd) }, /AGENTS.md: expected UTF-8/],
  [{ 'AGENTS.md/inside': '' }, /AGENTS.md: expected a file/],
])('refuses what it cannot store faithfully (%#)', async (files, message) => {
  await expect(load(files)).rejects.toThrow(message);
});

it('loads the good folders beside the broken ones, and skips the rest', async () => {
  const root = folderWith({
    'ada/employee.yaml': MINIMAL,
    '小王/employee.yaml': MINIMAL,
    'bad name/employee.yaml': MINIMAL,
    'broken/employee.yaml': 'name: [',
    'misnamed/employee.yml': MINIMAL,
    '.git/HEAD': '',
    'README.md': '',
  });
  symlinkSync('ada', join(root, 'linked'));
  symlinkSync('README.md', join(root, 'stray'));
  symlinkSync('nowhere', join(root, 'dangling'));
  const { employees, failures } = await loadEmployees(root);
  expect(employees.map(({ id }) => id)).toEqual(['ada', 'linked', '小王']);
  expect(failures).toEqual([
    { id: 'bad name', message: expect.stringContaining("the employee's id") },
    { id: 'broken', message: expect.stringContaining(join(root, 'broken/employee.yaml:1')) },
    { id: 'dangling', message: expect.stringContaining('cannot be read') },
    { id: 'misnamed', message: expect.stringContaining('Rename "employee.yml"') },
  ]);
});

it('refuses a root that is not there', async () => {
  await expect(loadEmployees(join(folderWith({}), 'absent'))).rejects.toThrow(ConfigError);
});
