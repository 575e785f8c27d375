// Lays out dist/, which is what an installed package runs. A tarball cannot hold the links by
// which the workspace's packages find each other, so they are copied into a node_modules there.
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { readManifest, ROOT, workspaces } from './workspaces.js';

const OUT = join(ROOT, 'dist');
const CLI = 'apps/cli';
const NOT_RUN = /\.(d\.ts|map|tsbuildinfo)$/;

function copy(path, target = path) {
  const filter = (source) => !NOT_RUN.test(basename(source));
  fs.cpSync(join(ROOT, path), join(OUT, target), { recursive: true, filter });
}

fs.rmSync(OUT, { recursive: true, force: true });
for (const path of workspaces()) {
  // The command keeps its place, from which it finds the examples and the version.
  const target = path === CLI ? path : join('node_modules', readManifest(path).name);
  for (const part of ['package.json', 'dist']) copy(join(path, part), join(target, part));
}
copy(join(CLI, 'bin'));
copy('examples');

const { name, version, type } = readManifest('.');
fs.writeFileSync(join(OUT, 'package.json'), JSON.stringify({ name, version, type }));
