import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rename, rm } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { reasonOf } from '@onduty/kernel';
import { listIfPresent } from '../files.js';
import { waitForLock } from '../lock.js';
import type { ServerOptions } from '../server.js';
import { runTool } from './run.js';
import type { ProgramSettings } from './settings.js';

export interface Executable {
  path: string;
  version: number[];
  /** All the environment that it needs, and none of Onduty's secrets. */
  env: NodeJS.ProcessEnv;
}

/** One way to get a program. */
export interface Fetcher {
  name: string;
  /** Lays the program out under `root` as it would be under `/`, using `scratch` as it likes. */
  fetch(root: string, scratch: string): Promise<void>;
}

/** What there is to know about getting one server's program. */
export interface Wanted {
  name: string;
  minimum: number[];
  /** Programs that must lie beside it. */
  companions: string[];
  /** The setting that names the program, and the path that it gives. */
  setting: string;
  chosen(settings: ProgramSettings): string | undefined;
  installed(settings: ProgramSettings): Promise<string[]>;
  /** Where its sources put it. */
  under(root: string): Promise<string[]>;
  sources(settings: ProgramSettings): Promise<Fetcher[]>;
  installCommand(settings: ProgramSettings): string;
}

const LOCK_POLL_MS = 100;

/** The program that the settings name, else one that is installed, else one from the cache. */
export async function obtain(
  wanted: Wanted,
  settings: ProgramSettings,
  report?: ServerOptions['report'],
): Promise<Executable> {
  const chosen = wanted.chosen(settings);
  if (chosen !== undefined) {
    return inspect(wanted, chosen, settings).catch((cause: unknown) => {
      throw new Error(`${wanted.setting}: ${reasonOf(cause)}`, { cause });
    });
  }

  const cached = join(settings.cacheDir, `${wanted.name}-${process.platform}-${process.arch}`);
  const found = await find(wanted, settings, cached);
  if (found !== undefined) return found;
  try {
    return await fetchInto(cached, wanted, settings, report);
  } catch (cause) {
    throw new Error(
      `${wanted.name} ${wanted.minimum.join('.')} or later is needed, and could not be fetched:\n` +
        `${reasonOf(cause)}\nInstall it with: ${wanted.installCommand(settings)}`,
      { cause },
    );
  }
}

async function find(wanted: Wanted, settings: ProgramSettings, root: string) {
  const candidates = [
    ...(await wanted.installed(settings)).map((path) => ({ path, libraries: [] })),
    ...(await unpackedIn(root, wanted)),
  ];
  for (const { path, libraries } of candidates) {
    const program = await inspect(wanted, path, settings, libraries).catch(() => undefined);
    if (program !== undefined) return program;
  }
  return undefined;
}

async function unpackedIn(root: string, wanted: Wanted) {
  const libraries: string[] = [];
  for (const dir of [join(root, 'usr/lib'), join(root, 'lib')]) {
    const architectures = (await listIfPresent(dir)).filter((name) => name.includes('-linux-'));
    libraries.push(...architectures.map((name) => join(dir, name)));
  }
  return (await wanted.under(root)).map((path) => ({ path, libraries }));
}

/** Throws unless the program runs here and is new enough. */
async function inspect(
  wanted: Wanted,
  link: string,
  settings: ProgramSettings,
  libraries: string[] = [],
): Promise<Executable> {
  if (!existsSync(link)) throw new Error(`${link} does not exist`);
  // Its companions lie beside the real file, not beside a link to it.
  const path = wanted.companions.length > 0 ? await realpath(link) : link;
  const missing = wanted.companions.find((name) => !existsSync(join(dirname(path), name)));
  if (missing !== undefined) throw new Error(`${path} has no ${missing} beside it`);

  const env = {
    PATH: `${settings.env.PATH ?? ''}${delimiter}/usr/bin${delimiter}/bin`,
    LD_LIBRARY_PATH: libraries.join(delimiter) || settings.env.LD_LIBRARY_PATH,
    LC_ALL: 'C',
    TZ: 'UTC',
  };
  const printed = /\d+(\.\d+)*/.exec(await runTool(path, ['--version'], { env }))?.[0] ?? '0';
  const minimum = wanted.minimum.join('.');
  if (printed.localeCompare(minimum, 'en', { numeric: true }) < 0) {
    throw new Error(`${path} is version ${printed}, and ${minimum} or later is needed`);
  }
  return { path, env, version: printed.split('.').map(Number) };
}

/** The cache gains a program in one rename, so a start that is killed leaves no half of one. */
async function fetchInto(
  cached: string,
  wanted: Wanted,
  settings: ProgramSettings,
  report: ServerOptions['report'],
): Promise<Executable> {
  await mkdir(settings.cacheDir, { recursive: true });
  const lock = await waitForLock(`${cached}.lock`, LOCK_POLL_MS);
  const downloads = `${cached}.downloads`;
  try {
    const fetchedMeanwhile = await find(wanted, settings, cached);
    if (fetchedMeanwhile !== undefined) return fetchedMeanwhile;

    await mkdir(downloads, { recursive: true });
    const failures: string[] = [];
    for (const source of await wanted.sources(settings)) {
      report?.(`Fetching ${wanted.name} from ${source.name}`);
      try {
        const scratch = await mkdtemp(join(downloads, 'attempt-'));
        const root = join(scratch, 'root');
        await mkdir(root);
        await source.fetch(root, scratch);
        await rm(cached, { recursive: true, force: true });
        await rename(root, cached);
        const program = await find(wanted, settings, cached);
        if (program !== undefined) return program;
        throw new Error('what it has is too old, or does not run on this system');
      } catch (error) {
        failures.push(`- ${source.name}: ${reasonOf(error)}`);
      }
    }
    throw new Error(failures.join('\n') || '- there is no source for this system');
  } finally {
    await rm(downloads, { recursive: true, force: true, maxRetries: 5 }).finally(() =>
      lock.release(),
    );
  }
}
