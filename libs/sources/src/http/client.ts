import { STATUS_CODES } from 'node:http';
import { setTimeout as wait } from 'node:timers/promises';
import { serverAt } from '@onduty/executors/http';
import { deadline, untilAborted } from '@onduty/models';
import { decodeBuffer } from 'encoding-sniffer';
import { codeOf, Unreadable } from '../failure.js';
import type { SourceContext } from '../source.js';
import { type Answer, exchange, type Outgoing } from './exchange.js';
import { checkedAddresses } from './guard.js';

const REQUEST_MS = 60_000;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_PAUSES = 10;
/** Well inside a bookmark's overlap, so that what changes during a pause is read next time. */
const MAX_PAUSED_MS = 5 * 60_000;
const USUAL_PAUSE_MS = 60_000;
const SHORTEST_PAUSE_MS = 1000;

interface Request {
  url?: URL;
  /** These hold no credentials, and go to any origin. */
  headers?: Record<string, string>;
  body?: string;
}

/** The requests of one read. Its credentials go to the origin that it was made for, and no other. */
export class Client {
  readonly url: URL;
  private readonly credentials: Record<string, string>;
  private readonly paused = { times: 0, ms: 0 };

  constructor(
    target: { url: string; headers?: Record<string, string> },
    private readonly context: SourceContext,
  ) {
    // Or a link could have a secret sent to any allowed host.
    if (context.allow && target.url.includes('${')) {
      throw new Unreadable({
        en: 'a URL from chat may not refer to the environment',
        zh: '来自聊天的链接不能引用环境变量',
      });
    }
    const server = serverAt(target.url, target.headers ?? {}, context.env);
    this.url = server.url;
    this.credentials = server.headers;
  }

  /** Follows redirects, and waits out a rate limit if that is short. */
  async request({ url = this.url, headers = {}, body }: Request = {}): Promise<Answer> {
    for (;;) {
      const answer = await this.follow({ url, headers, body });
      const pauseMs = pauseAskedBy(answer, this.context.now());
      if (pauseMs === undefined) return answer;
      await this.pause(Math.max(pauseMs, SHORTEST_PAUSE_MS));
    }
  }

  private async pause(ms: number): Promise<void> {
    const { signal, sleep = (ms) => wait(ms, undefined, { signal }) } = this.context;
    const limited = new Unreadable(
      { en: 'its rate limit was reached', zh: '已达到对方的频率限制' },
      ms,
    );
    this.paused.times += 1;
    this.paused.ms += ms;
    if (this.paused.times > MAX_PAUSES || this.paused.ms > MAX_PAUSED_MS) throw limited;
    await sleep(ms, signal).catch(() => Promise.reject(limited));
  }

  private async follow(first: Outgoing): Promise<Answer> {
    let outgoing = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const answer = await this.send(outgoing);
      const { location } = answer.headers;
      if (!REDIRECTS.includes(answer.status) || location === undefined) return answer;

      const url = URL.parse(location, answer.url.href);
      if (url === null)
        throw new Unreadable({
          en: 'it redirects to something that is not a URL',
          zh: '重定向的目标不是网址',
        });
      outgoing = { url, headers: first.headers };
    }
    throw new Unreadable({
      en: `it redirects more than ${MAX_REDIRECTS} times`,
      zh: `重定向超过 ${MAX_REDIRECTS} 次`,
    });
  }

  private async send({ url, headers, body }: Outgoing): Promise<Answer> {
    if (!/^https?:$/.test(url.protocol))
      throw new Unreadable({ en: 'only http and https are read', zh: '只能读取 http 和 https' });
    const { allow, resolve } = this.context;
    const credentials = url.origin === this.url.origin ? this.credentials : {};
    const limit = deadline(this.context.signal, REQUEST_MS);
    const { signal } = limit;
    try {
      const addresses =
        allow && (await untilAborted(checkedAddresses(url, allow, resolve), signal));
      const outgoing = { url, headers: { ...headers, ...credentials }, body };
      return await exchange(outgoing, addresses, signal);
    } catch (error) {
      if (error instanceof Unreadable || this.context.signal.aborted) throw error;
      if (signal.aborted)
        throw new Unreadable({
          en: `no answer in ${REQUEST_MS / 1000} s`,
          zh: `${REQUEST_MS / 1000} 秒内没有响应`,
        });
      throw new Unreadable({
        en: `the connection failed (${codeOf(error)})`,
        zh: `连接失败（${codeOf(error)}）`,
      });
    } finally {
      limit.release();
    }
  }
}

/** By `Retry-After`, or else by the headers that GitHub and many others use. */
function pauseAskedBy({ status, headers }: Answer, now: number): number | undefined {
  if (![403, 429, 503].includes(status)) return undefined;
  const { 'retry-after': after = '', 'x-ratelimit-remaining': remaining } = headers;
  const untilRetry = /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now;
  if (Number.isFinite(untilRetry)) return untilRetry;

  const untilReset = Number(headers['x-ratelimit-reset']) * 1000 - now;
  if (remaining === '0' && Number.isFinite(untilReset)) return untilReset;
  return status === 429 ? USUAL_PAUSE_MS : undefined;
}

/** The body of a successful answer, in the character set that it declares. */
export function textOf({ status, headers, bytes }: Answer): string {
  if (status !== 200 && status !== 203) {
    throw new Unreadable({
      en: `it answered HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim(),
      zh: `对方返回 HTTP ${status}`,
    });
  }
  const charset = /charset="?([\w-]+)/i.exec(headers['content-type'] ?? '')?.[1];
  return decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: 'UTF-8' });
}

export function jsonOf(answer: Answer): unknown {
  const text = textOf(answer);
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable({ en: 'the answer is not JSON', zh: '返回的不是 JSON' });
  }
}

export function nextPageOf({ headers, url }: Answer): URL | undefined {
  const link = /<([^<>]*)>[^<]*?\brel="?next\b/.exec(String(headers.link))?.[1];
  return link === undefined ? undefined : (URL.parse(link, url.href) ?? undefined);
}
