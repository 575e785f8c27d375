import { STATUS_CODES } from 'node:http';
import { setTimeout as wait } from 'node:timers/promises';
import { serverAt } from '@onduty/executors/http';
import { parseJson } from '@onduty/kernel';
import { deadline, retryAfterMs, untilAborted } from '@onduty/net';
import { decodeBuffer } from 'encoding-sniffer';
import { z } from 'zod';
import { codeOf, Unreadable } from '../failure.js';
import type { SourceContext } from '../source.js';
import { exchange, REQUEST_MS, type Fetched, type FetchRequest } from './exchange.js';
import { checkedAddresses } from './guard.js';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_PAUSES = 10;
/** Well inside a bookmark's overlap, so that what changes during a pause is read next time. */
const MAX_PAUSED_MS = 5 * 60_000;
const USUAL_PAUSE_MS = 60_000;
const SHORTEST_PAUSE_MS = 1000;
const BLANK = Buffer.from(' \t\r\n');
const LESS_THAN = 0x3c;

interface Request {
  url?: URL;
  /** These hold no credentials, and go to any origin. */
  headers?: Record<string, string>;
  body?: string;
}

/** The requests of one read. Its credentials go to the origin that it was made for, and no other. */
export class SourceClient {
  readonly url: URL;
  private readonly credentials: Record<string, string>;
  private readonly paused = { times: 0, ms: 0 };

  constructor(
    target: { url: string; headers?: Record<string, string> },
    private readonly context: SourceContext,
  ) {
    // Or a link could have a secret sent to any allowed host.
    if (context.allow && target.url.includes('${')) {
      throw new Unreadable((say) => say.http.environmentInUrl());
    }
    const server = serverAt(target.url, target.headers ?? {}, context.env);
    this.url = server.url;
    this.credentials = server.headers;
  }

  /** Follows redirects, and waits out a rate limit if that is short. */
  async request({ url = this.url, headers = {}, body }: Request = {}): Promise<Fetched> {
    for (;;) {
      const answer = await this.follow({ url, headers, body });
      const pauseMs = pauseAskedBy(answer, this.context.now());
      if (pauseMs === undefined) return answer;
      await this.pause(Math.max(pauseMs, SHORTEST_PAUSE_MS));
    }
  }

  private async pause(ms: number): Promise<void> {
    const { signal, sleep = (ms) => wait(ms, undefined, { signal }) } = this.context;
    const limited = new Unreadable((say) => say.http.rateLimited(), ms);
    this.paused.times += 1;
    this.paused.ms += ms;
    if (this.paused.times > MAX_PAUSES || this.paused.ms > MAX_PAUSED_MS) throw limited;
    await sleep(ms, signal).catch(() => Promise.reject(limited));
  }

  private async follow(first: FetchRequest): Promise<Fetched> {
    let outgoing = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const answer = await this.send(outgoing);
      const { location } = answer.headers;
      if (!REDIRECTS.includes(answer.status) || location === undefined) return answer;

      const url = URL.parse(location, answer.url.href);
      if (url === null) throw new Unreadable((say) => say.http.badRedirect());
      outgoing = { url, headers: first.headers };
    }
    throw new Unreadable((say) => say.http.tooManyRedirects({ limit: MAX_REDIRECTS }));
  }

  private async send({ url, headers, body }: FetchRequest): Promise<Fetched> {
    if (!/^https?:$/.test(url.protocol)) throw new Unreadable((say) => say.http.badProtocol());
    const { allow } = this.context;
    const credentials = url.origin === this.url.origin ? this.credentials : {};
    const limit = deadline(this.context.signal, REQUEST_MS);
    const { signal } = limit;
    try {
      const addresses =
        allow && (await untilAborted(checkedAddresses(url, allow, this.context), signal));
      const outgoing = { url, headers: { ...headers, ...credentials }, body };
      return await exchange(outgoing, addresses, signal);
    } catch (error) {
      if (error instanceof Unreadable || this.context.signal.aborted) throw error;
      if (signal.aborted)
        throw new Unreadable((say) => say.http.timedOut({ seconds: REQUEST_MS / 1000 }));
      throw new Unreadable((say) => say.http.connectionFailed({ code: codeOf(error) }));
    } finally {
      limit.release();
    }
  }
}

/** By `Retry-After`, or else by the headers that GitHub and many others use. */
function pauseAskedBy({ status, headers }: Fetched, now: number): number | undefined {
  if (![403, 429, 503].includes(status)) return undefined;
  const { 'retry-after': after = '', 'x-ratelimit-remaining': remaining } = headers;
  const untilRetry = retryAfterMs(after, now);
  if (Number.isFinite(untilRetry)) return untilRetry;

  const untilReset = Number(headers['x-ratelimit-reset']) * 1000 - now;
  if (remaining === '0' && Number.isFinite(untilReset)) return untilReset;
  return status === 429 ? USUAL_PAUSE_MS : undefined;
}

export function checkStatus({ status }: Fetched): void {
  if (status === 200 || status === 203) return;
  throw new Unreadable((say) =>
    say.http.status({ status, text: STATUS_CODES[status] ?? '' }).trim(),
  );
}

/** The body of a successful answer, in the character set that it declares. */
export function decoded(answer: Fetched, defaultEncoding = 'UTF-8'): string {
  checkStatus(answer);
  const { headers, bytes } = answer;
  const charset = /charset="?([\w-]+)/i.exec(headers['content-type'] ?? '')?.[1];
  // An XML declaration is looked for only at the very start, and templates put blank lines first.
  const start = bytes.findIndex((byte) => !BLANK.includes(byte));
  const body = bytes[start] === LESS_THAN ? bytes.subarray(start) : bytes;
  return decodeBuffer(body, { transportLayerEncodingLabel: charset, defaultEncoding });
}

export function jsonOf(answer: Fetched): unknown {
  const value = parseJson(decoded(answer), z.unknown());
  if (value === undefined) throw new Unreadable((say) => say.notJson());
  return value;
}

export function nextPageOf({ headers, url }: Fetched): URL | undefined {
  const link = /<([^<>]*)>[^<]*?\brel="?next\b/.exec(String(headers.link))?.[1];
  return link === undefined ? undefined : (URL.parse(link, url.href) ?? undefined);
}
