import type { Loaded } from '@onduty/config';
import { reasonOf } from '@onduty/events';
import type { SubmitConfig } from '@onduty/intake';

export interface Folders {
  employees: Loaded[];
  failures: { id: string; message: string }[];
}

export interface Applied {
  id: string;
  outcome: 'applied' | 'unchanged' | 'failed';
  /** Warnings, or what went wrong. */
  notes: string[];
}

/** Submits every folder that could be read. One that fails stops no other. */
export async function applyFolders(folders: Folders, submit: SubmitConfig): Promise<Applied[]> {
  const submitted = folders.employees.map(async ({ id, config, warnings }): Promise<Applied> => {
    try {
      return { id, outcome: (await submit(id, config)) ? 'applied' : 'unchanged', notes: warnings };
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
