import { expect, it } from 'vitest';
import { readManifest, workspaces } from './workspaces.js';

/** Its libraries are in its bundle. */
const CONSOLE = 'apps/console';

const dependenciesOf = (path) =>
  Object.entries(readManifest(path).dependencies ?? {})
    .filter(([name]) => !name.startsWith('@onduty/'))
    .map(([name, version]) => `${name}@${version}`);

it("lists at the root, for an installed package, exactly what the workspace's packages need", () => {
  const needed = new Set(
    workspaces()
      .filter((path) => path !== CONSOLE)
      .flatMap(dependenciesOf),
  );
  const advice = 'Add what is missing with `npm install -E`, and `npm uninstall` the rest';
  expect(dependenciesOf('.').sort(), advice).toEqual([...needed].sort());
});
