// Hooks and `onduty mcp` must start quickly, so this loads none of the workspace's packages.
import { z } from 'zod';
import { RefusedError, UnreachableError, UsageError } from './errors.js';

const TIMEOUT_MS = 30_000;

const Problem = z.object({ detail: z.string() });

/** The HTTP API of a running instance, below one path. */
export class Client {
  constructor(
    private readonly base: string,
    private readonly token: string,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {}

  below(...segments: string[]): Client {
    return new Client(
      [this.base, ...segments.map(encodeURIComponent)].join('/'),
      this.token,
      this.timeoutMs,
    );
  }

  send<Answer>(method: string, answer: z.ZodType<Answer>, body?: unknown): Promise<Answer> {
    return this.fetch(this.base, method, answer, body);
  }

  get<Answer>(answer: z.ZodType<Answer>, query: Record<string, string>): Promise<Answer> {
    return this.fetch(`${this.base}?${new URLSearchParams(query).toString()}`, 'GET', answer);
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
        signal: AbortSignal.timeout(this.timeoutMs),
      })
      .catch((error: unknown) => {
        const cause = (error instanceof Error && error.cause) || error;
        const reason = cause instanceof Error ? cause.message : String(cause);
        throw new UnreachableError(
          `Onduty does not answer at ${origin} (${reason}). Start it, or set ONDUTY_URL`,
        );
      });

    const document: unknown = await response.json().catch(() => undefined);
    const parsed = response.ok ? answer.safeParse(document) : undefined;
    if (parsed?.success) return parsed.data;
    const detail = Problem.safeParse(document).data?.detail;
    throw new RefusedError(
      detail ?? `${origin} answered ${response.status}, but not as Onduty does`,
      response.status,
    );
  }
}

export function checkedUrl(given: string): string {
  if (!z.url({ protocol: /^https?$/ }).safeParse(given).success) {
    throw new UsageError('ONDUTY_URL: expected an address such as http://127.0.0.1:4680');
  }
  return given.trim().replace(/(?<!\/)\/+$/, '');
}
