import { configSubmitter } from '@onduty/intake';
import { isHired } from '@onduty/kernel';
import { Replica } from '@onduty/runtime';
import type { Infrastructure } from '@onduty/service';
import { applyFolders, isOneEmployee, readFolders, type Applied } from '../apply-folders.js';
import { UsageError } from '../errors.js';
import { EXIT } from '../exit.js';
import { report, sayOnStderr, type JsonOption } from '../terminal.js';
import { withInfrastructure } from '../with-infrastructure.js';
import { retireEmployee } from './retire.js';

/** Submits one employee's folder, or every folder in a directory. */
export async function apply(dir: string, options: JsonOption & { prune?: boolean }): Promise<void> {
  if (options.prune && isOneEmployee(dir)) {
    throw new UsageError(
      "--prune takes the directory of all the employees, not one employee's folder",
    );
  }
  const folders = await readFolders(dir);

  const results = await withInfrastructure(async (infrastructure, defer) => {
    const replica = options.prune
      ? await Replica.open(infrastructure)
      : Replica.empty(infrastructure);
    defer(() => replica.close());
    await Promise.all(folders.employees.map(({ id }) => replica.keep(id)));
    const applied = await applyFolders(folders, configSubmitter(infrastructure, replica), replica);
    return options.prune
      ? [...applied, ...(await prune(infrastructure, replica, applied))]
      : applied;
  });

  for (const note of results.flatMap(({ notes }) => notes)) sayOnStderr(note);
  report(
    options,
    results,
    results.map(({ id, outcome }) => `${id}: ${outcome}`),
  );
  if (results.some(({ outcome }) => outcome === 'failed')) process.exitCode = EXIT.failed;
}

/** A folder that cannot be read may be anybody's, so nobody is retired while there is one. */
async function prune(
  infrastructure: Infrastructure,
  replica: Replica,
  applied: Applied[],
): Promise<Applied[]> {
  if (applied.some(({ outcome }) => outcome === 'failed')) {
    sayOnStderr('Nobody was retired, because a folder failed.');
    return [];
  }
  const absent = replica
    .employees()
    .filter(
      (state) =>
        isHired(state) && !state.governance.retired && !applied.some(({ id }) => id === state.id),
    );
  for (const { id } of absent) await retireEmployee(infrastructure, id);
  return absent.map(({ id }) => ({ id, outcome: 'retired', notes: [] }));
}
