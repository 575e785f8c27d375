import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';
import type { Result } from '@onduty/api';
import { readSettings, type Settings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import { ProblemDocument } from '@onduty/service';
import { z } from 'zod';
import { UnreachableError, UsageError } from './exit.js';
import type { JsonOption } from './terminal.js';

export const ADMIN_TOKEN_NAME = 'admin-token';
const TIMEOUT_MS = 30_000;

export interface ClientOptions extends JsonOption {
  employee?: string;
}

export function adminTokenFile(settings: Settings): string {
  return join(settings.ONDUTY_DATA_DIR, 'secrets', ADMIN_TOKEN_NAME);
}

/** The HTTP API of a running instance, below one path. */
export class Client {
  constructor(
    private readonly base: string,
    private readonly token: string,
  ) {}

  below(...segments: string[]): Client {
    return new Client([this.base, ...segments.map(encodeURIComponent)].join('/'), this.token);
  }

  send<Answer>(method: string, answer: z.ZodType<Answer>, body?: unknown): Promise<Answer> {
    return this.fetch(this.base, method, answer, body);
  }

  async list<Item>(item: z.ZodType<Item>): Promise<Item[]> {
    const Page = z.object({ items: z.array(item), next: z.string().nullable() });
    const items: Item[] = [];
    let cursor: string | null = '';
    while (cursor !== null) {
      const url: string = `${this.base}?limit=1000&cursor=${encodeURIComponent(cursor)}`;
      const page = await this.fetch(url, 'GET', Page);
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }

  private async fetch<Answer>(
    url: string,
    method: string,
    answer: z.ZodType<Answer>,
    body?: unknown,
  ): Promise<Answer> {
    const { origin } = new URL(url);
    const json = body === undefined ? undefined : { 'content-type': 'application/json' };
    // The token goes through no proxy.
    const response = await globalThis
      .fetch(url, {
        method,
        headers: { authorization: `Bearer ${this.token}`, ...json },
        body: json && JSON.stringify(body),
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      .catch((error: unknown) => {
        const reason = reasonOf((error instanceof Error && error.cause) || error);
        throw new UnreachableError(
          `Onduty does not answer at ${origin} (${reason}). Start it, or set ONDUTY_URL`,
        );
      });

    const document: unknown = await response.json().catch(() => undefined);
    const parsed = response.ok ? answer.safeParse(document) : undefined;
    if (parsed?.success) return parsed.data;
    const detail = ProblemDocument.safeParse(document).data?.detail;
    throw new Error(detail ?? `${origin} answered ${response.status}, but not as Onduty does`);
  }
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
  if (!given) return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  if (!z.url({ protocol: /^https?$/ }).safeParse(given).success) {
    throw new UsageError('ONDUTY_URL: expected an address such as http://127.0.0.1:4680');
  }
  return given.trim().replace(/(?<!\/)\/+$/, '');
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
