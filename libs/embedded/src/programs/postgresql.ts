import { join } from 'node:path';
import { listIfPresent } from '../files.js';
import { aptSource, type Apt } from './apt.js';
import type { Fetcher, Wanted } from './obtain.js';
import { onPath, runTool } from './run.js';
import type { ProgramSettings } from './settings.js';

const BREW_FORMULA = 'postgresql@17';

/** Folders in which packages keep a folder for each major version, off the PATH. */
const VERSIONED_HOMES = [
  { parent: '/usr/lib/postgresql', prefix: '' },
  { parent: '/usr', prefix: 'pgsql-' },
  { parent: '/opt/homebrew/opt', prefix: 'postgresql' },
  { parent: '/usr/local/opt', prefix: 'postgresql' },
  { parent: '/home/linuxbrew/.linuxbrew/opt', prefix: 'postgresql' },
];

const INSTALL_COMMANDS = {
  'apt-get': 'sudo apt-get install postgresql',
  dnf: 'sudo dnf install postgresql-server',
  zypper: 'sudo zypper install postgresql-server',
  pacman: 'sudo pacman -S postgresql',
  apk: 'sudo apk add postgresql',
};

export const postgresql: Wanted = {
  name: 'postgresql',
  minimum: [14],
  companions: ['initdb'],
  setting: 'ONDUTY_POSTGRES_BIN',
  chosen: ({ ONDUTY_POSTGRES_BIN: dir }) => dir && join(dir, 'postgres'),
  async installed({ env }) {
    const homes = VERSIONED_HOMES.map(({ parent, prefix }) => newestFirst(parent, prefix));
    return [...onPath('postgres', env), ...(await Promise.all(homes)).flat()];
  },
  under: (root) => newestFirst(join(root, 'usr/lib/postgresql'), ''),
  sources: (settings) =>
    Promise.resolve([
      ...(onPath('apt-get', settings.env).length > 0 ? [aptSource(settings, download)] : []),
      ...(onPath('brew', settings.env).length > 0 ? [homebrew(settings)] : []),
    ]),
  installCommand({ env }) {
    const known = Object.entries(INSTALL_COMMANDS).find(([tool]) => onPath(tool, env).length > 0);
    return known?.[1] ?? `brew install ${BREW_FORMULA}`;
  },
};

async function newestFirst(parent: string, prefix: string): Promise<string[]> {
  const names = await listIfPresent(parent).catch(() => []);
  return names
    .filter((name) => name.startsWith(prefix))
    .sort((left, right) => right.localeCompare(left, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin/postgres'));
}

async function download(apt: Apt): Promise<void> {
  const server = (await apt.dependenciesOf('postgresql')).find((name) =>
    /^postgresql-\d+$/.test(name),
  );
  if (server === undefined) throw new Error('apt knows no package named postgresql');
  // LLVM is large, and serves only the JIT compiler, which is turned off.
  const libraries = (await apt.dependenciesOf(server)).filter((name) => /^lib(?!llvm)/.test(name));
  await apt.downloadMissing(libraries);
  await apt.download(server);
}

/** Homebrew's programs run only from its own folders, so this leaves the cache empty. */
function homebrew({ env }: ProgramSettings): Fetcher {
  return {
    name: 'Homebrew',
    async fetch() {
      await runTool('brew', ['install', BREW_FORMULA], { env });
    },
  };
}
