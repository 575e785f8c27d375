import { lstat, readdir, realpath, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { type Confinement, SandboxError } from './confinement.js';
import { scratchRoot } from './directories.js';
import { type OwnPaths, installationsAround } from './installations.js';
import { existing, isWithin } from './paths.js';

/** A program's view of the files, by real paths. The rule for the deepest path wins. */
export interface Layout {
  writable: string[];
  readOnly: string[];
  hidden: string[];
  /** Folders that keep the entries which they have at the start, whoever adds or replaces one. */
  frozen?: string[];
}

/** `own` are the directories that were made for this program. */
export async function layoutFor(confinement: Confinement, own: string[]): Promise<Layout> {
  const { sandbox, writes, workerEnv } = confinement;
  const installations = await installationsAround(workerEnv);
  const named = sandbox ? (sandbox.writes ?? []) : [];
  const opened = await Promise.all(named.map((path) => located(path, workerEnv)));
  const writable = [...(writes ? ['/'] : []), ...opened];

  const readOnly = await existing((await Promise.all(installations.map(keptWhole))).flat());
  for (const { envFile } of installations)
    await reserve(envFile, { writable, readOnly, hidden: [] });
  const secrets = (await Promise.all(installations.map(secretsOf))).flat();
  const hidden = await existing([...secrets, await scratchRoot()]);

  for (const path of opened) {
    const guarded = [...hidden, ...readOnly].find((folder) => isWithin(path, folder));
    if (guarded === undefined) continue;
    throw new SandboxError(
      `sandbox.writes names ${path}, but no program may change ${guarded}, which is Onduty's ` +
        "own or its employees'. Name a path outside it.",
    );
  }
  const layout = {
    writable: [...writable, ...(await existing([...own, ...(confinement.own ?? [])]))],
    readOnly: [...readOnly, ...(await existing(confinement.readOnly ?? []))],
    hidden: [...hidden, ...(await existing(confinement.hidden ?? []))],
  };
  return { ...layout, frozen: await foldersToFreeze(installations, layout) };
}

export function isWritable(path: string, { writable, readOnly, hidden }: Layout): boolean {
  const holds = (folder: string) => isWithin(path, folder);
  return writable.some(holds) && ![...readOnly, ...hidden].some(holds);
}

/** What an editor or a person leaves beside `.env`, such as `.env~`, `.env.swp` or `.env.bak`. */
const COPY_OF_ENV = /^\.env[.~](?!example$|sample$|template$)/;
/** A backup, whole or cut off, holds all the words that the data directory does. */
const BACKUP = /\.onduty\.gz(\.[\da-f-]+\.partial)?$/;

async function secretsOf({ dataDir, envFile }: OwnPaths): Promise<string[]> {
  const beside = await entriesOf(dirname(envFile));
  const isCopy = (path: string) => COPY_OF_ENV.test(basename(path)) || BACKUP.test(path);
  return [dataDir, envFile, ...beside.filter(isCopy)];
}

/**
 * A mount guards a file and not its name. So a `.env` that is saved anew would be open to a running
 * program, and one that may write could put something else in the place of a link.
 */
async function foldersToFreeze(installations: OwnPaths[], layout: Layout): Promise<string[]> {
  const envFiles = installations.map(({ envFile }) => envFile);
  const withEnv = await existing([...envFiles, ...(await existing(envFiles))].map(dirname));
  const guarded = installations.flatMap((one) => [one.envFile, one.dataDir, one.employeesDir]);
  const withLink = await existing((await linksAmong(guarded)).map(dirname));
  return [
    ...withEnv.filter((folder) => !isWritable(folder, layout)),
    ...withLink.filter((folder) => isWritable(folder, layout)),
  ].filter((folder) => !layout.hidden.some((path) => isWithin(folder, path)));
}

async function located(typed: string, { HOME = homedir() }: NodeJS.ProcessEnv): Promise<string> {
  const path = typed.startsWith('~') ? join(HOME, typed.slice(1)) : typed;
  return realpath(path).catch(() => {
    throw new SandboxError(`sandbox.writes names ${path}, which this worker lacks. Create it.`);
  });
}

/** An employee's folder, or a file in it such as `employee.yaml`, may be a link to somewhere else. */
async function keptWhole({ employeesDir, code }: OwnPaths): Promise<string[]> {
  const folders = await entriesOf(employeesDir);
  const linkedFiles = [];
  for (const link of await linksAmong((await Promise.all(folders.map(entriesOf))).flat())) {
    if ((await stat(link).catch(() => undefined))?.isFile()) linkedFiles.push(link);
  }
  return [employeesDir, ...(await linksAmong(folders)), ...linkedFiles, ...code];
}

async function entriesOf(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
}

async function linksAmong(paths: string[]): Promise<string[]> {
  const found = await Promise.all(paths.map((path) => lstat(path).catch(() => undefined)));
  return paths.filter((_, index) => found[index]?.isSymbolicLink());
}

/** Only a file that exists can be guarded, and a new one would set Onduty's next environment. */
async function reserve(envFile: string, layout: Layout): Promise<void> {
  const [folder] = await existing([dirname(envFile)]);
  if (folder === undefined || !isWritable(folder, layout)) return;
  // It fails if the file is there, or if this user, and so the program, cannot make it.
  await writeFile(join(folder, basename(envFile)), '', { flag: 'wx', mode: 0o600 }).catch(
    () => undefined,
  );
}
