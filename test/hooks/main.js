// Installs the real agents, and runs the tests beside them in namespaces with no way out.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { readProgramSettings } from '@onduty/embedded';
import { createSite } from '../support/site.js';

const PACKAGES = ['@anthropic-ai/claude-code@2.1.358', '@openai/codex@0.177.4'];
/** Terminals of its own, so that typing on this machine is not taken for the person's. */
const SET_UP = 'ip link set lo up && mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts';

const ONDUTY_CACHE_DIR = readProgramSettings().cacheDir;
const agents = join(ONDUTY_CACHE_DIR, PACKAGES.join('_').replace(/[@/]/g, '-'));
if (!existsSync(join(agents, 'package-lock.json'))) {
  execFileSync('npm', ['install', '--prefix', agents, '--ignore-scripts', ...PACKAGES], {
    stdio: 'inherit',
  });
}
// The embedded servers are fetched at a first start, which needs the network.
const site = await createSite();
await site.start().finally(() => site.close());

const HOME = mkdtempSync(join(tmpdir(), 'onduty-home-'));
const PATH = `${dirname(process.execPath)}:/usr/sbin:/usr/bin:/sbin:/bin`;
const vitest = ['node_modules/.bin/vitest', 'run', '--config', 'test/hooks/vitest.config.js'];
const { status } = spawnSync(
  'unshare',
  [
    '--net',
    '--pid',
    '--fork',
    '--mount-proc',
    'sh',
    '-c',
    `${SET_UP} && "$@"`,
    'sh',
    ...vitest,
    ...process.argv.slice(2),
  ],
  { stdio: 'inherit', env: { HOME, PATH, LANG: 'C.UTF-8', ONDUTY_CACHE_DIR, AGENTS_DIR: agents } },
);
rmSync(HOME, { recursive: true, force: true });
process.exitCode = status ?? 1;
