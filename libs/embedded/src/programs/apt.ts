import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readIfPresent } from '../files.js';
import type { Fetcher } from './obtain.js';
import { runTool } from './run.js';
import type { ProgramSettings } from './settings.js';

/** apt with package lists of its own: it needs no root, and changes nothing on the system. */
export interface Apt {
  dependenciesOf(name: string): Promise<string[]>;
  download(name: string): Promise<void>;
  /** Those of `names`, and of what they depend on, that the system lacks. */
  downloadMissing(names: string[]): Promise<void>;
}

const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';
const SOURCE_LISTS = ['/etc/apt/sources.list.d/debian.sources', '/etc/apt/sources.list'];

/** The code name of this system, such as `bookworm`, if it is Debian. */
export async function debianSuite(): Promise<string | undefined> {
  const release = (await readIfPresent('/etc/os-release')) ?? '';
  if (!/^ID="?debian"?$/m.test(release)) return undefined;
  return /^VERSION_CODENAME="?(\w+)/m.exec(release)?.[1];
}

/** Unpacks what `download` fetches. Without a suite, it takes this system's own. */
export function aptSource(
  settings: ProgramSettings,
  download: (apt: Apt) => Promise<void>,
  suite?: string,
): Fetcher {
  return {
    name: suite === undefined ? "the system's packages" : "Debian's packages",
    async fetch(root, scratch) {
      await download(await openApt(scratch, settings, suite ?? (await debianSuite())));
      const context = { env: settings.env, cwd: join(scratch, 'archives') };
      const packages = (await readdir(context.cwd)).filter((name) => name.endsWith('.deb'));
      for (const name of packages) await runTool('dpkg-deb', ['--extract', name, root], context);
    },
  };
}

/** Reads the signed lists of a Debian suite or, without one, of the system's own sources. */
async function openApt(scratch: string, settings: ProgramSettings, suite?: string): Promise<Apt> {
  const archives = join(scratch, 'archives');
  const lists = join(scratch, 'lists');
  await mkdir(join(archives, 'partial'), { recursive: true });
  await mkdir(join(lists, 'partial'), { recursive: true });
  const options = [
    `Dir::State::Lists=${lists}`,
    `Dir::Cache=${scratch}`,
    `Dir::Cache::archives=${archives}`,
    'Dir::Cache::pkgcache=pkgcache.bin',
    'Debug::NoLocking=true',
    'Acquire::Languages=none',
    // Only root switches to apt's own user, who may be unable to enter the cache.
    'APT::Sandbox::User=root',
  ];
  if (suite !== undefined) {
    const sources = join(scratch, 'sources.list');
    const mirror = settings.ONDUTY_DEBIAN_MIRROR ?? (await systemMirror());
    await writeFile(sources, `deb [signed-by=${KEYRING}] ${mirror} ${suite} main\n`);
    options.push(`Dir::Etc::sourcelist=${sources}`, 'Dir::Etc::sourceparts=-');
    options.push('APT::Update::Error-Mode=any');
  }

  const context = { env: settings.env, cwd: archives };
  const apt = (tool: string, ...args: string[]) =>
    runTool(tool, [...options.flatMap((option) => ['-o', option]), ...args], context);
  await apt('apt-get', '-qq', 'update');

  return {
    async dependenciesOf(name) {
      const listing = await apt('apt-cache', 'depends', '--important', name);
      return listing.match(/(?<=^ {2}Depends: )[a-z\d]\S+/gm) ?? [];
    },
    async download(name) {
      await apt('apt-get', '-qq', 'download', name);
    },
    async downloadMissing(names) {
      const flags = ['-qq', '--download-only', '--no-upgrade', '--no-install-recommends'];
      await apt('apt-get', ...flags, 'install', ...names);
    },
  };
}

async function systemMirror(): Promise<string> {
  for (const path of SOURCE_LISTS) {
    const sources = (await readIfPresent(path)) ?? '';
    const lines = sources.split('\n').filter((line) => /^(URIs:|deb\s)/.test(line));
    const addresses = lines.flatMap((line) => /(?<![a-z+])[a-z+]+:\/\S+/.exec(line) ?? []);
    const mirror = addresses.find((address) => !address.includes('security'));
    if (mirror !== undefined) return mirror;
  }
  throw new Error("apt's sources name no Debian mirror. Set ONDUTY_DEBIAN_MIRROR to one");
}
