import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';
import type { Result } from '@onduty/api';
import { readSettings, type Settings } from '@onduty/config';
import { z } from 'zod';
import { UsageError } from './errors.js';
import { checkedUrl, Client } from './http-client.js';
import type { JsonOption } from './terminal.js';

export const ADMIN_TOKEN_NAME = 'admin-token';

export interface ClientOptions extends JsonOption {
  employee?: string;
}

export function adminTokenFile(settings: Settings): string {
  return join(settings.ONDUTY_DATA_DIR, 'secrets', ADMIN_TOKEN_NAME);
}

/** The routes of the employee that is named, or of the only one that the token can see. */
export async function connect({ employee }: ClientOptions): Promise<Client> {
  const settings = readSettings(process.env);
  const token = process.env.ONDUTY_TOKEN?.trim() || (await adminToken(settings));
  const employees = new Client(baseUrl(settings), token).below('v1', 'employees');
  if (employee !== undefined) return employees.below(employee);

  const ids = (await employees.list(z.object({ id: z.string() }))).map(({ id }) => id);
  const [only] = ids;
  if (only === undefined) throw new Error('There is no employee yet');
  if (ids.length > 1) throw new UsageError(`Choose one with --employee: ${ids.join(', ')}`);
  return employees.below(only);
}

export function baseUrl({ ONDUTY_HOST: host, ONDUTY_PORT: port }: Settings): string {
  const given = process.env.ONDUTY_URL;
  return given ? checkedUrl(given) : `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export async function adminToken(settings: Settings): Promise<string> {
  if (settings.ONDUTY_ADMIN_TOKEN) return settings.ONDUTY_ADMIN_TOKEN;
  const file = adminTokenFile(settings);
  const text = await readFile(file, 'utf8').catch((cause: unknown) => {
    throw new Error(`Set ONDUTY_TOKEN, since the admin token cannot be read from ${file}`, {
      cause,
    });
  });
  return text.trim();
}

/** For a command that never needs an approval, and so is done unless nothing has judged it. */
export function expectDone({ outcome, requestId }: Result): void {
  if (outcome === 'allowed') return;
  throw new Error(
    `It is in the log, but not carried out yet. Follow it with: onduty why ${requestId}`,
  );
}
