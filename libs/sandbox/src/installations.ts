import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readSettings } from '@onduty/config';
import { readProgramSettings } from '@onduty/embedded';
import { z } from 'zod';
import { isAlive, scratchRoot } from './directories.js';

/** Where one Onduty keeps what programs must not see or change. */
const OwnPaths = z.object({
  dataDir: z.string(),
  envFile: z.string(),
  employeesDir: z.string(),
  /** Its code, and the programs that it runs on. */
  code: z.array(z.string()),
});
export type OwnPaths = z.infer<typeof OwnPaths>;

const MODULES = `${sep}node_modules${sep}`;

function installationOf(env: NodeJS.ProcessEnv): OwnPaths {
  const settings = readSettings(env);
  return {
    dataDir: resolve(settings.ONDUTY_DATA_DIR),
    envFile: resolve('.env'),
    employeesDir: resolve(settings.ONDUTY_EMPLOYEES_DIR ?? 'employees'),
    code: [...ownCode(), process.execPath, readProgramSettings(env).cacheDir],
  };
}

/** A checkout has this file in libs/sandbox, and a package in dist/node_modules/@onduty/sandbox. */
function ownCode(): string[] {
  const library = fileURLToPath(new URL('..', import.meta.url));
  const isPackaged = library.endsWith(`${MODULES}@onduty${sep}sandbox${sep}`);
  const root = resolve(library, isPackaged ? '../../../..' : '../..');
  // An installed package's dependencies may lie beside it.
  const [project = root] = root.split(MODULES);
  return [root, join(project, 'node_modules')];
}

async function registry(): Promise<string> {
  const folder = join(await scratchRoot(), 'installations');
  await mkdir(folder, { recursive: true });
  return folder;
}

/**
 * Tells this user's other workers on the machine where this Onduty's files are. One that was given
 * only its pool's URL could not know. Resolves with the function that takes the notice back.
 */
export async function announceInstallation(env: NodeJS.ProcessEnv): Promise<() => Promise<void>> {
  const file = join(await registry(), String(process.pid));
  await writeFile(`${file}.new`, JSON.stringify(installationOf(env)));
  await rename(`${file}.new`, file);
  return () => rm(file, { force: true });
}

/** The worker's own, and those that run beside it. */
export async function installationsAround(env: NodeJS.ProcessEnv): Promise<OwnPaths[]> {
  const folder = await registry();
  const found = [installationOf(env)];
  for (const name of (await readdir(folder)).filter((one) => /^\d+$/.test(one))) {
    const file = join(folder, name);
    if (!isAlive(Number(name))) await rm(file, { force: true });
    const text = await readFile(file, 'utf8').catch(() => undefined);
    if (text) found.push(OwnPaths.parse(JSON.parse(text)));
  }
  return found;
}
