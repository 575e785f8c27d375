import { readFile, stat } from 'node:fs/promises';
import { existing, isWithin } from './paths.js';

/** It may be served from another network namespace, whose sockets are not listed here. */
const DOCKER = '/var/run/docker.sock';
/** They only say who a user or a group is. */
const NAME_SERVICES = ['/run/nscd', '/run/systemd/userdb', '/var/lib/sss'];
/** A line of /proc/net/unix whose flags say that it takes connections. */
const LISTENING = /^\w+: \w+ \w+ 00010000 \w+ \w+ +\d+ (\/.*)$/gm;

/**
 * The Unix sockets that other processes serve. A read-only mount does not close them, and Docker,
 * systemd or tmux would run anything for a program, outside its sandbox.
 */
export async function servedSockets(): Promise<string[]> {
  const table = await readFile('/proc/net/unix', 'utf8').catch(() => '');
  const listed = [...table.matchAll(LISTENING)].map(([, path = '']) => path);
  const sockets = [];
  for (const path of await existing([DOCKER, ...listed])) {
    if (NAME_SERVICES.some((folder) => isWithin(path, folder))) continue;
    if ((await stat(path).catch(() => undefined))?.isSocket()) sockets.push(path);
  }
  return sockets;
}
