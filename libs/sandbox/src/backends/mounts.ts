import { readdir, readlink, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isWritable, type Layout } from '../layout.js';
import { ancestorsOf, isWithin } from '../paths.js';
import { servedSockets } from '../sockets.js';

interface Mount {
  path: string;
  args: string[];
}

/** Each is a mount, and bubblewrap's time grows with the square of their number. */
const MOST_FROZEN_ENTRIES = 300;

const bind = (flag: string, path: string): Mount => ({ path, args: [flag, path, path] });
/** Bubblewrap mounts it without devices, so that it cannot even be opened. */
const closed = (path: string): Mount => ({ path, args: ['--ro-bind', '/dev/null', path] });

/** Bubblewrap's arguments for a layout. A later mount covers an earlier one. */
export async function mountsFor(layout: Layout): Promise<string[]> {
  const { writable, readOnly, hidden, frozen = [] } = layout;
  const base = writable.includes('/') ? '--bind' : '--ro-bind';
  const hiddenFolders: string[] = [];
  for (const path of hidden) {
    if ((await stat(path).catch(() => undefined))?.isDirectory()) hiddenFolders.push(path);
  }
  const sockets = (await servedSockets()).filter(
    (path) => !writable.includes(path) && !hidden.some((folder) => isWithin(path, folder)),
  );
  const copies = (await Promise.all(frozen.map((folder) => copyOf(folder, layout)))).flat();

  const mounts = [
    { path: '/dev', args: ['--dev', '/dev'] },
    { path: '/proc', args: ['--proc', '/proc'] },
    bind('--ro-bind-try', '/sys'),
    ...writable
      .filter((path) => path !== '/')
      .map((path) => bind(path.startsWith('/dev/') ? '--dev-bind' : '--bind', path)),
    ...readOnly.map((path) => bind('--ro-bind', path)),
    ...copies,
    ...hiddenFolders.map((path) => ({ path, args: ['--tmpfs', path] })),
    ...[...hidden.filter((path) => !hiddenFolders.includes(path)), ...sockets].map(closed),
  ].sort((left, right) => left.path.length - right.path.length);

  return [
    bind(base, '/'),
    ...pinned([...readOnly, ...hidden], writable).map((path) => bind(base, path)),
    ...mounts,
    ...[...hiddenFolders, ...copies.map(({ path }) => path)].map((path) => ({
      args: ['--remount-ro', path],
    })),
  ].flatMap(({ args }) => args);
}

/** A folder of the sandbox's own in the place of the real one, with each entry mounted in it. */
async function copyOf(folder: string, layout: Layout): Promise<Mount[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
  if (folder === '/' || !entries || entries.length > MOST_FROZEN_ENTRIES) return [];
  const flag = isWritable(folder, layout) ? '--bind-try' : '--ro-bind-try';
  const args = ['--tmpfs', folder];
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (layout.hidden.includes(path)) continue;
    const target = entry.isSymbolicLink() && (await readlink(path).catch(() => undefined));
    args.push(...(target ? ['--symlink', target, path] : bind(flag, path).args));
  }
  return [{ path: folder, args }];
}

/**
 * The folders by which a guarded path could be moved away and replaced. A mount point cannot be
 * renamed, even one that is covered. With the deepest first each is covered by the next, so files
 * still move freely between them.
 */
function pinned(guarded: string[], writable: string[]): string[] {
  return [...new Set(guarded.flatMap(ancestorsOf))]
    .filter((folder) => writable.some((path) => isWithin(folder, path)))
    .sort((left, right) => right.length - left.length);
}
