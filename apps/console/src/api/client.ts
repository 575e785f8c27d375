import { language } from '../language.js';
import type { Routes } from './routes.js';

const TIMEOUT_MS = 20_000;

export type Route = keyof Routes;
export type Answer<Name extends Route> = Routes[Name]['response'];
export type Input<Name extends Route> = Omit<Routes[Name], 'response'> &
  (Name extends `${string}{${string}}${string}` ? { params: Record<string, string> } : unknown);
type Arguments<Name extends Route> = object extends Input<Name> ? [] : [Input<Name>];

export interface Access {
  employee?: string;
  token?: string;
  /** Gives a request that changes something its `Idempotency-Key`. */
  keyFor?: (request: string) => string;
}

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** The API's refusal. Its status is 0 when no answer came. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly rule?: string,
    /** The reason for the rule's refusal, in the page's language. */
    readonly wording?: string,
  ) {
    super(detail);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof Problem && statuses.includes(error.status);
}

interface Sending {
  params?: Record<string, string>;
  query?: Record<string, string>;
  body?: unknown;
  signal?: AbortSignal;
}

export async function call<Name extends Route>(
  access: Access,
  route: Name,
  ...[input]: Arguments<Name>
): Promise<Answer<Name>> {
  const response = await send(access, route, input ?? {});
  const isJson = response.headers.get('content-type')?.includes('application/json');
  return (await (isJson ? response.json() : response.text())) as Answer<Name>;
}

/** A path that does not start with `/v1` is under the employee. */
export async function send(
  { employee = '', token, keyFor }: Access,
  route: Route,
  { params = {}, query, body, signal = AbortSignal.timeout(TIMEOUT_MS) }: Sending,
): Promise<Response> {
  const [method, path = ''] = route.split(' ');
  const values: Record<string, string> = { ...params, employee };
  const whole = path.startsWith('/v1/') ? path : `/v1/employees/{employee}${path}`;
  const filled = whole.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(values[name] ?? ''),
  );
  const headers = new Headers({ 'accept-language': language.get() });
  if (token !== undefined) headers.set('authorization', `Bearer ${token}`);
  if (body !== undefined) headers.set('content-type', 'application/json');
  if (keyFor && method !== 'GET') {
    headers.set('idempotency-key', keyFor(JSON.stringify([method, filled, body])));
  }

  const response = await fetch(`.${filled}?${new URLSearchParams(query).toString()}`, {
    method,
    headers,
    body: body === undefined ? undefined : JSON.stringify(body),
    cache: 'no-store',
    signal,
  }).catch(() => Promise.reject(new Problem(0, '')));
  if (response.ok) return response;

  // A proxy's error page is no problem document.
  const problem = (await response.json().catch(() => ({}))) as Record<string, string | undefined>;
  const { detail = response.statusText, rule, wording } = problem;
  throw new Problem(response.status, detail, rule, wording);
}
