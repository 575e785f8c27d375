import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadEmployee, loadEmployees, type LoadedEmployee } from '@onduty/config';
import type { SubmitConfig } from '@onduty/intake';
import { reasonOf } from '@onduty/kernel';
import type { Replica } from '@onduty/runtime';
import { UsageError } from './errors.js';

export interface Folders {
  employees: LoadedEmployee[];
  failures: { id: string; message: string }[];
}

export interface Applied {
  id: string;
  outcome: 'applied' | 'unchanged' | 'retired' | 'failed';
  /** Warnings, what is still waiting, or what went wrong. */
  notes: string[];
}

export function isOneEmployee(dir: string): boolean {
  return existsSync(join(dir, 'employee.yaml'));
}

/** One employee's folder, or every folder in a directory. */
export async function readFolders(dir: string): Promise<Folders> {
  const folders = isOneEmployee(dir)
    ? { employees: [await loadEmployee(dir)], failures: [] }
    : await loadEmployees(dir);
  if (folders.employees.length + folders.failures.length > 0) return folders;
  throw new UsageError(`${dir} holds neither an employee.yaml nor folders that have one`);
}

/** Submits every folder that could be read. One that fails stops no other. */
export async function applyFolders(
  folders: Folders,
  submit: SubmitConfig,
  replica: Replica,
): Promise<Applied[]> {
  const submitted = folders.employees.map(async ({ id, config, warnings }): Promise<Applied> => {
    try {
      const outcome = (await submit(id, config)) ? 'applied' : 'unchanged';
      return { id, outcome, notes: [...warnings, ...awaitedApprovals(id, replica)] };
    } catch (error) {
      return { id, outcome: 'failed', notes: [reasonOf(error)] };
    }
  });
  const unread = folders.failures.map(({ id, message }): Applied => ({
    id,
    outcome: 'failed',
    notes: [message],
  }));
  return [...(await Promise.all(submitted)), ...unread];
}

/** An edit's policy part takes effect only once the manager approves it. */
function awaitedApprovals(id: string, replica: Replica): string[] {
  return [...(replica.employee(id)?.approvals.pending ?? [])]
    .filter(({ subject, cause }) => subject.kind === 'policy' && cause.origin.kind === 'operator')
    .map(
      ({ code, approvers }) =>
        `${id}: the change to the policy is waiting for ${approvers.join(', ')} to say ` +
        `"approve ${code}". To see what it would change: onduty policy test ${code}`,
    );
}
