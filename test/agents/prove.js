// Installs the real Claude Code and Codex, and drives each in a network namespace with no way out.
// Usage: npm run test:agents [-- claude-code|codex]
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { obtainBubblewrap, readProgramSettings } from '@onduty/embedded';

const PACKAGES = {
  '@agentclientprotocol/claude-agent-acp': '0.117.1',
  '@agentclientprotocol/codex-acp': '2.14.1',
  [`node-linux-${process.arch}`]: '22.24.0',
};

const { cacheDir } = readProgramSettings(process.env);
const prefix = process.env.AGENTS_DIR ?? join(cacheDir, 'coding-agents');
const modules = join(prefix, 'node_modules');
const manifestOf = (name) => join(modules, name, 'package.json');
const read = (name) => JSON.parse(readFileSync(manifestOf(name), 'utf8'));

const missing = Object.entries(PACKAGES)
  .filter(([name, version]) => !existsSync(manifestOf(name)) || read(name).version !== version)
  .map(([name, version]) => `${name}@${version}`);
if (missing.length > 0) {
  mkdirSync(prefix, { recursive: true });
  const flags = ['--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', '--save-exact'];
  execFileSync('npm', ['install', ...flags, ...missing], { stdio: 'inherit' });
}
await obtainBubblewrap(process.env);
console.log(
  `Claude Code ${read('@anthropic-ai/claude-agent-sdk').claudeCodeVersion}, ` +
    `Codex ${read('@openai/codex').version}, with`,
  PACKAGES,
);

const home = mkdtempSync(join(tmpdir(), 'onduty-agents-'));
const env = {
  PATH: [
    join(modules, `node-linux-${process.arch}`, 'bin'),
    join(modules, '.bin'),
    '/usr/bin:/bin:/usr/sbin:/sbin',
  ].join(':'),
  HOME: home,
  ONDUTY_CACHE_DIR: cacheDir,
};
// Anybody but root needs a user namespace to own the network's, and then another to be themselves.
const [uid, gid] = [process.getuid(), process.getgid()];
const owner = uid === 0 ? [] : ['--map-root-user'];
const self = uid === 0 ? [] : ['unshare', `--map-user=${uid}`, `--map-group=${gid}`];
const withLoopback = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const drive = [process.execPath, join(import.meta.dirname, 'drive.js'), ...process.argv.slice(2)];
const { status } = spawnSync('unshare', [...owner, '--net', ...withLoopback, ...self, ...drive], {
  env,
  stdio: 'inherit',
});
if (status === 0) rmSync(home, { recursive: true, force: true });
else console.error(`Its files are in ${home}.`);
process.exit(status ?? 1);
