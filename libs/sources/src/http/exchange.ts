import { once } from 'node:events';
import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { isIP } from 'node:net';
import { promisify } from 'node:util';
import { brotliDecompress, unzip } from 'node:zlib';
import { proxyAgentFor, proxyFor } from '@onduty/net';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { codeOf, Unreadable } from '../failure.js';

export const MAX_BYTES = 10 * 2 ** 20;
export const TOO_LARGE = {
  en: 'the answer is larger than the limit of 10 MB',
  zh: '返回内容超过了 10 MB 的上限',
};

export interface Outgoing {
  url: URL;
  headers: Record<string, string>;
  /** With a body it is a POST. */
  body?: string;
}

export interface Answer {
  /** Where the answer came from, after any redirects. */
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

/** One request. With `addresses`, it goes to one of those whatever the name resolves to by now. */
export async function exchange(
  { url, headers, body }: Outgoing,
  addresses: string[] | undefined,
  signal: AbortSignal,
): Promise<Answer> {
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { 'user-agent': 'Onduty', 'accept-encoding': 'gzip, br', ...headers, host: url.host },
    signal,
    ...(addresses ? pinnedTo(addresses, url) : { agent: proxyAgentFor(url) }),
  });
  // Once the answer has begun, an error also ends its stream, and is dealt with there.
  request.on('error', () => undefined).end(body);

  const [message] = (await once(request, 'response', { signal })) as [IncomingMessage];
  const bytes = await decompress(await collect(message), message.headers['content-encoding']);
  return { url, status: message.statusCode ?? 0, headers: message.headers, bytes };
}

function pinnedTo(addresses: string[], url: URL): RequestOptions {
  const proxy = proxyFor(url);
  if (proxy !== undefined) {
    // Only a tunnel keeps the proxy from resolving the name for itself.
    const isName = !isIP(url.hostname) && !url.hostname.startsWith('[');
    const hostname = addresses.find((address) => isIP(address) === 4) ?? addresses[0];
    return { agent: new HttpsProxyAgent(proxy), hostname, servername: isName ? url.hostname : '' };
  }

  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return {
    // A kept connection may lead to an address that was never checked.
    agent: false,
    lookup(_name, options, done) {
      if (options.all) done(null, all);
      else done(null, all[0]?.address ?? '', all[0]?.family);
    },
  };
}

async function collect(message: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of message as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Unreadable(TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function decompress(bytes: Buffer, encoding = ''): Promise<Buffer> {
  if (bytes.length === 0 || !/gzip|deflate|br/i.test(encoding)) return bytes;
  const expand = /br/i.test(encoding) ? promisify(brotliDecompress) : promisify(unzip);
  return expand(bytes, { maxOutputLength: MAX_BYTES }).catch((error: unknown) => {
    const isLarge = codeOf(error) === 'ERR_BUFFER_TOO_LARGE';
    throw new Unreadable(
      isLarge ? TOO_LARGE : { en: 'the answer could not be decompressed', zh: '返回内容无法解压' },
    );
  });
}
