import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onPath } from '../../../libs/embedded/dist/programs/run.js';
import { runProgram, until } from '../../support/processes.js';

const SUBNET = '10.213.0';
const BRIDGE = 'lan';
const PROGRAMS = ['unshare', 'ip', 'nft', 'vde_switch', 'wirefilter'];

/** Every host is this machine, and no link can be cut. */
export const LOOPBACK = {
  address: '127.0.0.1',
  host: () => ({ address: '127.0.0.1', wrapper: [] }),
};

/** A new network namespace has no address at all, not even on loopback. */
export const isSealed = () => Object.keys(networkInterfaces()).length === 0;

/**
 * Runs this script again in network and mount namespaces of its own, and exits as it does. There
 * it has no way out, and whatever it makes is gone with its last process, however that ends.
 */
export function rerunSealed() {
  const missing = PROGRAMS.filter((name) => onPath(name, process.env).length === 0);
  if (process.getuid() !== 0 || missing.length > 0) {
    console.error(
      `Network faults need root on Linux, and ${PROGRAMS.join(', ')}. On Debian, install ` +
        'iproute2, nftables, vde-switch and vde-wirefilter. Or pass --no-network.',
    );
    process.exit(2);
  }
  const { status } = spawnSync('unshare', ['--net', '--mount', ...process.argv], {
    stdio: 'inherit',
  });
  process.exit(status ?? 1);
}

/** A bridge, on which this process is the world, and each host has a namespace of its own. */
export function createNetwork(home) {
  if (!isSealed()) throw new Error('This would change a network that the run did not make.');
  mkdirSync('/run/netns', { recursive: true });
  execFileSync('mount', ['-t', 'tmpfs', 'tmpfs', '/run/netns']);
  const address = `${SUBNET}.1`;
  ip(
    'link set lo up',
    // Otherwise its hardware address changes as its ports do.
    `link add ${BRIDGE} address 02:00:00:00:00:01 up type bridge`,
    `address add ${address}/24 dev ${BRIDGE}`,
  );

  const hosts = new Map();
  let faults = 0;

  function addHost(name) {
    const number = hosts.size + 2;
    const [link, own] = [`host${number}`, `${SUBNET}.${number}`];
    ip(
      `netns add ${name}`,
      `link add ${link} up master ${BRIDGE} type veth peer name eth0 netns ${name}`,
    );
    const input = `link set lo up\nlink set eth0 up\naddress add ${own}/24 dev eth0\n`;
    execFileSync('ip', ['-netns', name, '-batch', '-'], { input });
    hosts.set(name, { link, address: own, wrapper: ['ip', 'netns', 'exec', name] });
  }

  function host(name) {
    if (!hosts.has(name)) addHost(name);
    return hosts.get(name);
  }

  /** Drops a host's packets from some hosts and to some. Resolves with the cure. */
  async function drop(name, { from = [], to = [] }) {
    const table = `fault${++faults}`;
    const rule = (source, target) =>
      `ip saddr ${host(source).address} ip daddr ${host(target).address} drop;`;
    const rules = [...from.map((peer) => rule(peer, name)), ...to.map((peer) => rule(name, peer))];
    const chain = `chain cut { type filter hook forward priority 0; ${rules.join(' ')} }`;
    await nft(`table bridge ${table} { ${chain}; }`);
    return () => nft(`delete table bridge ${table}`);
  }

  /** Delays a host's packets both ways, with jitter. Not every kernel has netem, so VDE does it. */
  async function delay(name, ms) {
    const { link } = host(name);
    const id = ++faults;
    const [detour, near, far] = [`detour${id}`, `near${id}`, `far${id}`];
    ip(
      `link add ${detour} up type bridge`,
      ...[near, far].map((tap) => `tuntap add ${tap} mode tap`),
      `link set ${near} up master ${detour}`,
      `link set ${far} up master ${BRIDGE}`,
    );
    const socket = join(mkdtempSync(join(home, 'delay-')), 'hub');
    // Both end when their standard input does.
    const run = (...argv) => runProgram(['sh', '-c', 'sleep infinity | "$@"', 'sh', ...argv], {});
    const hub = run('vde_switch', '--hub', '--tap', near, '--sock', socket);
    await until('the hub', () => existsSync(join(socket, 'ctl')));
    const wire = run('wirefilter', '-v', `${socket}:tap://${far}`, '-d', `${ms}+${ms >> 2}`);
    await until('the wire', () => [near, far].every(hasCarrier));
    ip(`link set ${link} master ${detour}`);

    return async () => {
      ip(
        `link set ${link} master ${BRIDGE}`,
        ...[detour, near, far].map((l) => `link delete ${l}`),
      );
      await Promise.all([wire.kill(), hub.kill()]);
    };
  }

  return { address, host, drop, delay };
}

function ip(...commands) {
  return execFileSync('ip', ['-batch', '-'], { input: `${commands.join('\n')}\n` }).toString();
}

const hasCarrier = (link) => ip(`link show ${link}`).includes('LOWER_UP');

const nft = (command) => promisify(execFile)('nft', [command]);
