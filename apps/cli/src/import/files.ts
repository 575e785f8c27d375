import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { loadEmployees } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';

/** How the loader ends a warning of a skill, or a file of one, that is past a limit. */
const LEFT_OUT = /(?:is left out|goes without this file)$/;

export interface Folder {
  id: string;
  files: Record<string, string>;
}

export async function readText(path: string, maxBytes: number): Promise<string> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > maxBytes) throw new Error(`it is larger than ${maxBytes / 1000} KB`);
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
    return text.replace(/\r\n?/g, '\n');
  } catch (cause) {
    throw new Error(`${path} cannot be read (${reasonOf(cause)})`, { cause });
  }
}

/** Writes nothing unless every folder is new and loads. Returns the skills that will not all load. */
export async function writeEmployees(out: string, folders: Folder[]): Promise<string[]> {
  const taken = folders.map(({ id }) => join(out, id)).filter((dir) => existsSync(dir));
  if (taken.length > 0) {
    throw new Error(`Nothing was written, so as not to overwrite ${taken.join(', ')}. Use --out`);
  }

  const trial = await mkdtemp(join(tmpdir(), 'onduty-import-'));
  try {
    await write(trial, folders);
    const { employees, failures } = await loadEmployees(trial);
    const problems = failures.map(({ message }) => message.replaceAll(trial, out));
    if (problems.length > 0) {
      throw new Error(['Nothing was written, since it would not load:', ...problems].join('\n'));
    }
    await write(out, folders);
    return employees
      .flatMap(({ warnings }) => warnings)
      .filter((warning) => LEFT_OUT.test(warning))
      .map((warning) => warning.replaceAll(trial, out));
  } finally {
    await rm(trial, { recursive: true });
  }
}

async function write(out: string, folders: Folder[]): Promise<void> {
  await mkdir(out, { recursive: true });
  for (const { id, files } of folders) {
    await mkdir(join(out, id));
    for (const [name, text] of Object.entries(files)) {
      await mkdir(dirname(join(out, id, name)), { recursive: true });
      await writeFile(join(out, id, name), text, { flag: 'wx' });
    }
  }
}
