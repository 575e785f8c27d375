import { hash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { aptSource, debianSuite } from './apt.js';
import type { Fetcher, Wanted } from './obtain.js';
import { onPath, runTool } from './run.js';
import type { ProgramSettings } from './settings.js';

const RELEASE = 'v2.10.27';
/** The first suite with a server that is new enough. Its package also runs on bookworm. */
const DEBIAN_SUITE = 'trixie';
const RELEASE_ARCHITECTURES: Partial<Record<string, string>> = {
  x64: 'amd64',
  ia32: '386',
  arm: 'arm7',
  ppc64: 'ppc64le',
};

export const natsServer: Wanted = {
  name: 'nats-server',
  // Earlier versions have races in JetStream.
  minimum: [2, 10, 27],
  companions: [],
  setting: 'ONDUTY_NATS_SERVER',
  chosen: (settings) => settings.ONDUTY_NATS_SERVER,
  installed: ({ env }) => Promise.resolve([...onPath('nats-server', env), '/usr/sbin/nats-server']),
  under: (root) => Promise.resolve([join(root, 'usr/sbin/nats-server')]),
  async sources(settings) {
    const debian = aptSource(settings, (apt) => apt.download('nats-server'), DEBIAN_SUITE);
    const onDebian = (await debianSuite()) !== undefined;
    return [...(onDebian ? [debian] : []), makersRelease(settings)];
  },
  installCommand({ env }) {
    if (onPath('brew', env).length > 0) return 'brew install nats-server';
    if (onPath('apk', env).length > 0) return 'sudo apk add nats-server';
    const archive = `${releaseName()}.tar.gz`;
    return (
      `curl -fL https://github.com/nats-io/nats-server/releases/download/${RELEASE}/${archive}` +
      ` | sudo tar -xz -C /usr/local/bin --strip-components=1 ${releaseName()}/nats-server`
    );
  },
};

export function makersRelease({ env, ONDUTY_NATS_RELEASES_URL }: ProgramSettings): Fetcher {
  return {
    name: "its makers' release",
    async fetch(root, scratch) {
      const context = { env, cwd: scratch };
      // curl, because Node's own fetch ignores proxies.
      const download = async (name: string) => {
        const url = `${ONDUTY_NATS_RELEASES_URL}/${RELEASE}/${name}`;
        await runTool('curl', ['-fsSL', '--connect-timeout', '20', '-o', name, url], context);
        return readFile(join(scratch, name));
      };

      const archive = `${releaseName()}.tar.gz`;
      const sums = (await download('SHA256SUMS')).toString().split('\n');
      const digest = hash('sha256', await download(archive));
      if (!sums.includes(`${digest}  ${archive}`)) {
        throw new Error(`${archive} does not match its checksum in SHA256SUMS`);
      }

      const dir = join(root, 'usr/sbin');
      await mkdir(dir, { recursive: true });
      const flags = ['--no-same-owner', '--strip-components=1', '-C', dir];
      await runTool('tar', ['-xzf', archive, ...flags, `${releaseName()}/nats-server`], context);
    },
  };
}

export function releaseName(): string {
  const architecture = RELEASE_ARCHITECTURES[process.arch] ?? process.arch;
  return `nats-server-${RELEASE}-${process.platform}-${architecture}`;
}
