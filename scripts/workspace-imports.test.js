import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

const ROOT = new URL('..', import.meta.url);
const IMPORT =
  /(?:from |import |import\(|(?<!Promise\.)resolve\(|require\()'((?:@[\w-]+\/)?[\w-][\w.-]*)(?:\/[^']*)?'/g;
/** Needed with no import: types, fonts, the bundler and a peer of Nest. */
const UNIMPORTED = /^(?:@types\/|@fontsource|vite$|rxjs$)/;

const read = (path) => readFileSync(new URL(path, ROOT), 'utf8');
const list = (path, options) => readdirSync(new URL(path, ROOT), options);
const declaredIn = ({ dependencies, devDependencies, optionalDependencies }) =>
  Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies });

const { packages: locked } = JSON.parse(read('package-lock.json'));
const sharedTools = Object.keys(locked[''].devDependencies);

function importsOf(workspace) {
  const files = list(workspace)
    .filter((name) => name === 'src' || name === 'scripts' || name.includes('.config.'))
    .map((name) => `${workspace}/${name}`)
    .flatMap((path) =>
      path.includes('.') ? path : list(path, { recursive: true }).map((file) => `${path}/${file}`),
    )
    .filter((path) => /\.(?:tsx?|js)$/.test(path));
  return [...new Set(files.flatMap((path) => [...read(path).matchAll(IMPORT)].map((m) => m[1])))];
}

describe.each(Object.keys(locked).filter((path) => /^(?:apps|libs)\/[^/]+$/.test(path)))(
  '%s',
  (workspace) => {
    const manifest = JSON.parse(read(`${workspace}/package.json`));
    const declared = declaredIn(manifest);

    it('declares what it imports, and no more', () => {
      const imported = importsOf(workspace);
      const known = [...declared, ...sharedTools, manifest.name];
      expect(imported.filter((name) => !known.includes(name))).toEqual([]);
      expect(declared.filter((name) => !imported.includes(name) && !UNIMPORTED.test(name))).toEqual(
        [],
      );
    });

    it('agrees with the lock file', () => {
      expect(declaredIn(locked[workspace]).sort()).toEqual(declared.toSorted());
    });
  },
);
