import { mkdir, readdir, readFile } from 'node:fs/promises';

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** For a promise's `catch`. */
export function ignoring(...codes: string[]) {
  return (error: unknown): undefined => {
    if (!hasCode(error, ...codes)) throw error;
  };
}

export function readIfPresent(path: string): Promise<string | undefined> {
  return readFile(path, 'utf8').catch(ignoring('ENOENT'));
}

export async function listIfPresent(dir: string): Promise<string[]> {
  return (await readdir(dir).catch(ignoring('ENOENT'))) ?? [];
}

/** Folders that already exist keep their permissions. */
export async function makePrivateDir(dir: string): Promise<void> {
  await mkdir(dir, { recursive: true, mode: 0o700 });
}
