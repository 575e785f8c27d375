import { isUtf8 } from 'node:buffer';
import { readdirSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { reasonOf } from '@onduty/kernel';
import { ConfigError } from './config-error.js';
import { nearest } from './near.js';

export const CONFIG_FILE = 'employee.yaml';
export const WORKSPACE_FILES = [
  'AGENTS.md',
  'IDENTITY.md',
  'SOUL.md',
  'TOOLS.md',
  'USER.md',
  'MEMORY.md',
];

/** The folders in `root`, and links to folders, except hidden ones. */
export function employeeFolders(root: string): string[] {
  return readdirSync(root, { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith('.') && entry.name !== 'lost+found')
    .filter((entry) => entry.isDirectory() || (entry.isSymbolicLink() && !isFile(root, entry.name)))
    .map((entry) => entry.name)
    .sort();
}

/** A broken link is not a file, so it is reported as a folder that cannot be read. */
export function isFile(root: string, name: string): boolean {
  try {
    return statSync(join(root, name)).isFile();
  } catch {
    return false;
  }
}

/** A text file without its byte-order mark, and with `\n` ending its lines. */
export async function readUtf8(path: string, maxBytes: number): Promise<string> {
  const stats = await stat(path).catch(cannotRead(path));
  if (!stats.isFile()) throw new ConfigError(`${path}: expected a file`);
  if (stats.size > maxBytes) throw tooLarge(path, stats.size, maxBytes);

  const bytes = await readFile(path).catch(cannotRead(path));
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new ConfigError(`${path}: expected UTF-8 text. Save it again as UTF-8`);
  }
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}

export function tooLarge(what: string, bytes: number, maxBytes: number): ConfigError {
  return new ConfigError(
    `${what}: ${Math.ceil(bytes / 1000)} KB is too large; expected at most ${maxBytes / 1000} KB`,
  );
}

export function cannotRead(path: string) {
  return (cause: unknown): never => {
    throw new ConfigError(`${path}: cannot be read (${reasonOf(cause)})`, { cause });
  };
}

export function missing(dir: string, name: string, present: string[]): string {
  const near = nearest(name, present) ?? present.find((other) => other === `${name}.txt`);
  return `${join(dir, name)}: is missing${near === undefined ? '' : `. Rename "${near}" to it`}`;
}
