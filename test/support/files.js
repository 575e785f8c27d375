import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The files under a folder whose bytes hold a word. */
export async function filesWith(word, dir) {
  const entries = await readdir(dir, { recursive: true, withFileTypes: true });
  const found = [];
  for (const entry of entries.filter((entry) => entry.isFile())) {
    const path = join(entry.parentPath, entry.name);
    if ((await readFile(path).catch(() => '')).includes(word)) found.push(path);
  }
  return found;
}
