import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { EmployeeConfig, EmployeeId } from '@onduty/kernel';
import { ConfigError } from './config-error.js';
import {
  cannotRead,
  CONFIG_FILE,
  employeeFolders,
  missing,
  readUtf8,
  tooLarge,
  WORKSPACE_FILES,
} from './folder.js';
import { withLocalFiles } from './local-files.js';
import { parseEmployee } from './parse.js';
import { withPreferenceFiles } from './preference-files.js';
import { loadSkills } from './skills/load-skills.js';

export interface LoadedEmployee {
  id: string;
  config: EmployeeConfig;
  warnings: string[];
}

const MAX_YAML_BYTES = 100_000;
const MAX_FILE_BYTES = 200_000;
/** A configuration is one event, and has to fit in one message of the log with room to spare. */
const MAX_CONFIG_BYTES = 480_000;

/** Reads one employee's folder, whose name is its id. Throws a `ConfigError`. */
export async function loadEmployee(dir: string): Promise<LoadedEmployee> {
  const id = idOf(dir);
  if (!EmployeeId.safeParse(id).success) {
    throw new ConfigError(
      `${dir}: a folder's name is the employee's id; expected up to 64 letters, digits, ` +
        '"_", "." and "-", starting with a letter or digit',
    );
  }

  const names = await readdir(dir).catch(cannotRead(dir));
  const file = join(dir, CONFIG_FILE);
  if (!names.includes(CONFIG_FILE)) throw new ConfigError(missing(dir, CONFIG_FILE, names));
  const parsed = parseEmployee(file, await readUtf8(file, MAX_YAML_BYTES));

  const warnings: string[] = [];
  const files: EmployeeConfig['files'] = {};
  for (const name of WORKSPACE_FILES) {
    if (names.includes(name)) files[name] = await readUtf8(join(dir, name), MAX_FILE_BYTES);
    else if (name === 'AGENTS.md') warnings.push(missing(dir, name, names));
  }

  const routines = await withPreferenceFiles(parsed, dir, warnings);
  const programs = withLocalFiles({ ...parsed, routines }, dir);
  const config = EmployeeConfig.parse({ ...parsed, ...programs, files });
  const bytes = Buffer.byteLength(JSON.stringify(config));
  if (bytes > MAX_CONFIG_BYTES) {
    throw tooLarge(`${dir}: all its files together`, bytes, MAX_CONFIG_BYTES);
  }
  const skills = await loadSkills(dir, MAX_CONFIG_BYTES - bytes, warnings);
  return { id, config: skills ? { ...config, skills } : config, warnings };
}

/** Reads every folder in `root`. Throws only if `root` itself cannot be read. */
export async function loadEmployees(
  root: string,
): Promise<{ employees: LoadedEmployee[]; failures: { id: string; message: string }[] }> {
  let folders: string[];
  try {
    folders = employeeFolders(root);
  } catch (error) {
    return cannotRead(root)(error);
  }

  const employees = [];
  const failures = [];
  for (const dir of folders.map((name) => join(root, name))) {
    try {
      employees.push(await loadEmployee(dir));
    } catch (error) {
      const message = error instanceof ConfigError ? error.message : `${dir}: ${String(error)}`;
      failures.push({ id: idOf(dir), message });
    }
  }
  return { employees, failures };
}

function idOf(dir: string): string {
  // macOS may hand back a name with its accents as separate characters.
  return basename(resolve(dir)).normalize('NFC');
}
