import type { IncomingHttpHeaders } from 'node:http';
import { isIP, type LookupFunction } from 'node:net';
import type * as Undici from 'undici';
import { nodeCodeOf, sendRequest, type HttpExchange } from './exchange.js';
import { basicAuthorization, proxyFor } from './proxy.js';

/** Shorter than servers commonly keep an idle connection, so that a closed one is rarely reused. */
const IDLE_SOCKET_MS = 4000;

const MAX_BODY_BYTES = 12_000_000;

export interface HttpRequest {
  headers?: Record<string, string>;
  body?: string | Buffer;
  /** By default a POST if there is a body, and else a GET. */
  method?: 'DELETE' | 'PUT';
  maxBodyBytes?: number;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** It goes to one of these, whatever the name resolves to by now. */
  addresses?: string[];
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** `not_sent` never left. `unknown` may have arrived. The reason never holds the URL. */
export interface NoResponse {
  outcome: 'not_sent' | 'unknown';
  reason: string;
}

export interface HttpOptions {
  timeoutMs: number;
  /**
   * Only for requests that are safe to repeat. A kept connection may have been closed by the
   * other end, and a request that then fails cannot be told from one that arrived.
   */
  keepAlive?: boolean;
  /** Through no proxy, whatever the environment names. */
  direct?: boolean;
  maxBodyBytes?: number;
}

/** Loaded by the first request, since most commands make none. */
let undici: typeof Undici | undefined;

/** Asks once. Unlike `fetch`, it can tell a request that never left from one that may have. */
export class Http {
  private pool: Undici.Agent | undefined;

  constructor(private readonly options: HttpOptions) {}

  /** As text. Once the status is in, it stands, whatever becomes of the body. */
  async request(url: URL, given?: HttpRequest): Promise<HttpResponse | NoResponse> {
    const { sent, response, failure = '' } = await this.exchange(url, given);
    if (!response) return { outcome: sent ? 'unknown' : 'not_sent', reason: failure };
    return { status: response.status, headers: response.headers, body: response.bytes.toString() };
  }

  /** It follows no redirect, and never rejects. */
  async exchange(url: URL, given: HttpRequest = {}): Promise<HttpExchange> {
    const { body, signal, addresses, timeoutMs = this.options.timeoutMs } = given;
    const maxBodyBytes = given.maxBodyBytes ?? this.options.maxBodyBytes ?? MAX_BODY_BYTES;
    const method = given.method ?? (body === undefined ? 'GET' : 'POST');
    undici ??= await import('undici');

    try {
      const headers = { authorization: basicAuthorization(url), ...given.headers, host: url.host };
      const { dispatcher, origin = url.origin } = this.route(undici, url, addresses);
      const reset = dispatcher !== this.pool;
      const request = { origin, path: url.pathname + url.search, method, headers, body, reset };
      const exchange = await sendRequest(dispatcher, request, { timeoutMs, maxBodyBytes, signal });
      if (reset) void dispatcher.destroy();
      return exchange;
    } catch (error) {
      // Such as a proxy's address that is no URL.
      return { sent: false, failure: nodeCodeOf(error) };
    }
  }

  close(): void {
    void this.pool?.destroy();
    this.pool = undefined;
  }

  private route(
    { Agent, Client, ProxyAgent }: typeof Undici,
    url: URL,
    addresses: string[] | undefined,
  ): { dispatcher: Undici.Dispatcher; origin?: string } {
    const { direct, keepAlive, timeoutMs: connectTimeout } = this.options;
    const uri = direct ? undefined : proxyFor(url);
    if (uri !== undefined) {
      const token = basicAuthorization(new URL(uri));
      // Only a tunnel keeps the proxy from resolving the name for itself.
      const dispatcher = new ProxyAgent({ uri, token, proxyTunnel: addresses !== undefined });
      return { dispatcher, origin: addresses && originAt(addresses, url) };
    }

    // A kept connection may lead to an address that was never checked.
    if (addresses || !keepAlive) {
      const connect = addresses && { lookup: lookupIn(addresses) };
      return { dispatcher: new Client(url.origin, { connectTimeout, connect }) };
    }

    // With no limit on connections: a request that queued here would spend its timeout waiting.
    const idle = { keepAliveTimeout: IDLE_SOCKET_MS, keepAliveMaxTimeout: IDLE_SOCKET_MS };
    return { dispatcher: (this.pool ??= new Agent({ connectTimeout, ...idle })) };
  }
}

/** The certificate is still checked against the name, which undici takes from `host`. */
function originAt(addresses: string[], { protocol, port }: URL): string {
  const host = addresses.find((address) => isIP(address) === 4) ?? `[${addresses[0] ?? ''}]`;
  return new URL(`${protocol}//${host}:${port}`).origin;
}

function lookupIn(addresses: string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, options, done) => {
    if (options.all) done(null, all);
    else done(null, all[0]?.address ?? '', all[0]?.family);
  };
}

/** The wait that a `Retry-After` header asks for. It holds seconds or a date. */
export function retryAfterMs(header: string, now: number): number | undefined {
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : ms;
}
