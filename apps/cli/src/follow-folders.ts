import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { FolderErrors } from '@onduty/api';
import { webhookEndpoint } from '@onduty/channels';
import {
  expandReferences,
  loadEmployees,
  watchEmployees,
  type LoadedEmployee,
  type Settings,
} from '@onduty/config';
import type { SubmitConfig } from '@onduty/intake';
import { reasonOf } from '@onduty/kernel';
import type { Replica } from '@onduty/runtime';
import { applyFolders, type Applied } from './apply-folders.js';
import type { Say } from './terminal.js';

const EXAMPLES = fileURLToPath(new URL('../../../examples/employees', import.meta.url));
const RETRY_MS = 5000;

export function employeesDir(settings: Settings): string {
  return settings.ONDUTY_EMPLOYEES_DIR ?? (existsSync('employees') ? 'employees' : EXAMPLES);
}

interface FollowOptions {
  submit: SubmitConfig;
  replica: Replica;
  env: NodeJS.ProcessEnv;
  say: Say;
  errors: FolderErrors;
}

/** Applies the employees' folders now, and again after every change. Resolves with their ids. */
export async function followFolders(dir: string, options: FollowOptions) {
  const { submit, replica, env, say, errors } = options;
  const alreadySaid = new Map<string, string>();
  let retry: NodeJS.Timeout | undefined;

  function report({ id, outcome, notes }: Applied): void {
    const version = replica.employee(id)?.governance.file?.version ?? 0;
    const standing = version > 0 ? `version ${version} keeps running` : 'it is not running';
    const lines = outcome === 'failed' ? [...notes, `${id} was not applied; ${standing}.`] : notes;
    const text = lines.join('\n');
    if (text && text !== alreadySaid.get(id)) say(text);
    alreadySaid.set(id, text);
    errors.set(id, outcome === 'failed' ? notes.join('\n') : undefined);
    if (outcome === 'applied' && version > 1) say(`${id} now runs version ${version}.`);
  }

  async function applyAll(): Promise<string[]> {
    clearTimeout(retry);
    const { employees, failures } = await loadEmployees(dir);
    const checked = employees.map((employee) => withChannelWarnings(employee, env));
    const results = await applyFolders({ employees: checked, failures }, submit, replica);
    results.forEach(report);
    // A good edit must not be lost to an outage.
    const failed = results.filter(({ outcome }) => outcome === 'failed');
    if (failed.length > failures.length) retry = setTimeout(applyAgain, RETRY_MS);
    return results.map(({ id }) => id);
  }

  // One at a time, so that an older reading never overtakes a newer one.
  let applying: Promise<unknown>;
  function applyAgain(): void {
    applying = applying.then(applyAll).catch((error: unknown) => say(reasonOf(error)));
  }

  const first = applyAll();
  applying = first.catch(() => undefined);
  const watcher = watchEmployees(dir, applyAgain);
  const close = async () => {
    clearTimeout(retry);
    await watcher.close();
  };
  try {
    return { ids: await first, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The outbox shares this process's environment, so what it would lack can be said up front. */
function withChannelWarnings(employee: LoadedEmployee, env: NodeJS.ProcessEnv): LoadedEmployee {
  const { id, config } = employee;
  const expand = (text: string) => expandReferences(text, env);
  const lackOf = (channel: string, open: () => unknown) => {
    try {
      open();
      return [];
    } catch (error) {
      return [`${id}: ${channel} messages will wait, because ${reasonOf(error)}`];
    }
  };

  const { webhook } = config.channels;
  const lacks = [
    ...lackOf('webhook', () => webhook && webhookEndpoint(webhook, expand)),
    ...Object.entries(config.accounts).flatMap(([name, { settings }]) =>
      lackOf(name, () => Object.values(settings).map(expand)),
    ),
  ];
  return { ...employee, warnings: [...employee.warnings, ...lacks] };
}
