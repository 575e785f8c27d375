import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadEmployee, loadEmployees } from '@onduty/config';
import { configSubmitter } from '@onduty/intake';
import { Replica } from '@onduty/runtime';
import { applyFolders, type Folders } from '../apply-folders.js';
import { sayOnStderr } from '../say.js';
import { withPlatform } from '../with-platform.js';

/** Submits one employee's folder, or every folder in a directory. */
export async function apply(dir: string): Promise<void> {
  const folders: Folders = existsSync(join(dir, 'employee.yaml'))
    ? { employees: [await loadEmployee(dir)], failures: [] }
    : await loadEmployees(dir);
  if (folders.employees.length + folders.failures.length === 0) {
    throw new Error(`${dir} holds neither an employee.yaml nor folders that have one`);
  }

  const results = await withPlatform(async (platform, defer) => {
    const replica = await Replica.open(platform);
    defer(() => replica.close());
    return applyFolders(folders, configSubmitter(platform, replica), replica);
  });

  for (const { id, outcome, notes } of results) {
    for (const note of notes) sayOnStderr(note);
    console.log(`${id}: ${outcome}`);
  }
  if (results.some(({ outcome }) => outcome === 'failed')) process.exitCode = 1;
}
