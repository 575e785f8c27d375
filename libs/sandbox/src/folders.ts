import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readSettings } from '@onduty/config';
import { SandboxError } from './confinement.js';
import { isWithin } from './paths.js';

/** A container has only the employees' folders that were mounted, which its program cannot know. */
export function assertHasFolders(command: string[], workerEnv: NodeJS.ProcessEnv): void {
  const employeesDir = resolve(readSettings(workerEnv).ONDUTY_EMPLOYEES_DIR ?? 'employees');
  for (const path of command.filter((word) => isAbsolute(word) && isWithin(word, employeesDir))) {
    const [id = ''] = relative(employeesDir, path).split(sep);
    const folder = join(employeesDir, id);
    if (existsSync(folder)) continue;
    throw new SandboxError(
      `This worker lacks the folder ${folder}, which holds the program. In Compose, mount it in ` +
        `the worker's service. In the chart, add ${id} to the pool's "employees".`,
    );
  }
}
