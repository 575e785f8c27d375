import { existsSync } from 'node:fs';
import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { employeeJsonSchema } from '@onduty/config';
import { stringify } from 'yaml';
import { readEnvFile } from '../env-file.js';
import { UsageError } from '../errors.js';
import type { Plan } from './interview.js';

const SCHEMA_FILE = 'employee.schema.json';
const HEADING =
  `# yaml-language-server: $schema=../${SCHEMA_FILE}\n` +
  '# Edits apply while Onduty runs. Each ${NAME} is read from the environment or from .env.\n';
const AGENTS =
  'Say here what this employee is for, and how it should speak.\n\n' +
  'This file is for the whole team: its model reads it on every turn, with whoever writes.\n' +
  "Put what is only for the manager in USER.md or MEMORY.md, which it reads in the manager's direct chat.\n";

/** Replaces nothing that a person wrote. Resolves with the variables that have no value yet. */
export async function writePlan(
  { id, config, variables, tool }: Plan,
  employeesDir: string,
  envFile: string,
): Promise<string[]> {
  const dir = join(employeesDir, id);
  if (existsSync(dir))
    throw new UsageError(`${dir} exists already. Choose another --id, or edit it`);

  const known = readEnvFile(envFile);
  const added = Object.entries(variables).filter(
    ([name, value]) => value !== '' || !(name in known),
  );
  for (const [name, value] of added) {
    if (/['\n]/.test(value))
      throw new UsageError(`${name} holds a quote or a line break. Set it in the environment`);
    if (known[name] && known[name] !== value)
      throw new UsageError(`${envFile} has another value for ${name} already`);
  }

  if (tool) await mkdir(tool.folder, { recursive: true });
  await mkdir(dir, { recursive: true });
  await writeFile(join(dir, 'employee.yaml'), HEADING + stringify(config));
  await writeFile(join(dir, 'AGENTS.md'), AGENTS);
  await writeFile(join(employeesDir, SCHEMA_FILE), JSON.stringify(employeeJsonSchema()));
  if (added.length > 0) {
    await appendFile(
      envFile,
      `\n${added.map(([name, value]) => `${name}='${value}'\n`).join('')}`,
      { mode: 0o600 },
    );
  }
  return Object.keys(variables).filter(
    (name) => !variables[name] && !known[name] && !process.env[name],
  );
}
