import { join } from 'node:path';
import { aptSource, type Apt } from './apt.js';
import { obtain, type Executable, type Wanted } from './obtain.js';
import { onPath } from './run.js';
import { readProgramSettings } from './settings.js';

const INSTALLERS = {
  dnf: 'dnf install',
  zypper: 'zypper install',
  pacman: 'pacman -S',
  apk: 'apk add',
};

const bubblewrap: Wanted = {
  name: 'bubblewrap',
  // The first with --clearenv.
  minimum: [0, 5],
  companions: [],
  setting: 'ONDUTY_BWRAP',
  chosen: (settings) => settings.ONDUTY_BWRAP,
  installed: ({ env }) => Promise.resolve([...onPath('bwrap', env), '/usr/bin/bwrap']),
  under: (root) => Promise.resolve([join(root, 'usr/bin/bwrap')]),
  sources: (settings) =>
    Promise.resolve(
      onPath('apt-get', settings.env).length > 0 ? [aptSource(settings, download)] : [],
    ),
  installCommand({ env }) {
    const known = Object.entries(INSTALLERS).find(([tool]) => onPath(tool, env).length > 0);
    return `sudo ${known?.[1] ?? 'apt-get install'} bubblewrap`;
  },
};

async function download(apt: Apt): Promise<void> {
  await apt.downloadMissing(await apt.dependenciesOf('bubblewrap'));
  await apt.download('bubblewrap');
}

/** `env` is laid over `process.env`. */
export function obtainBubblewrap(
  env: NodeJS.ProcessEnv,
  report?: (line: string) => void,
): Promise<Executable> {
  return obtain(bubblewrap, readProgramSettings(env), report);
}
